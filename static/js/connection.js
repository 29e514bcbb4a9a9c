// Follows every request, and reports a slow or lost connection. The page then stays as it is, with
// all that was typed. Sending a form again is safe: its `once` token makes the server act on it once.

import { dialog, keepOnTop, main, words } from "./dom.js";

const SLOW_AFTER_MS = 1000;
const GIVE_UP_AFTER_MS = 15000;

const bar = document.querySelector("#connection");
const [message, again] = bar.children;

const listeners = [];
const sending = new WeakSet();
// The requests that a player is waiting for, each with the timer that will call it slow.
const waiting = new Map();
let resend = null;
let lastButton = null;

// The listener is told of each request as it leaves, whether htmx sends it or this script.
export const onRequest = (listener) => listeners.push(listener);
export const isRefused = (xhr) => Boolean(xhr.getResponseHeader("Gin-Refused"));
// These are the statuses that htmx swaps in, less a plain form's refusal, which comes as a whole page.
export const isAnswered = (xhr) =>
  xhr.status === 204 || (!xhr.isPlain && [200, 403].includes(xhr.status));

function show(text, retry = null) {
  keepOnTop(bar);
  if (message.textContent !== text) message.textContent = text;
  bar.classList.toggle("shown", Boolean(text));
  resend = retry;
  again.hidden = !retry;
  if (retry) again.focus();
}

export const sayWaiting = () => show(words.waiting);

const pageIn = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html");

function watch(xhr, retry) {
  if (resend || !waiting.size) show("");
  waiting.set(xhr, setTimeout(sayWaiting, SLOW_AFTER_MS));
  const stopWaiting = () => {
    clearTimeout(waiting.get(xhr));
    waiting.delete(xhr);
    if (!waiting.size && !resend) show("");
  };
  xhr.addEventListener("abort", stopWaiting);
  xhr.addEventListener("loadend", () => {
    if (!waiting.has(xhr)) return;
    stopWaiting();
    if (isAnswered(xhr)) return;
    const reason = isRefused(xhr) && pageIn(xhr).querySelector("[data-reason]");
    const isHopeless = [200, 413].includes(xhr.status);
    show(reason ? reason.textContent : words.offline, isHopeless ? null : retry);
  });
}

again.addEventListener("click", () => resend());
dialog.addEventListener("close", () => keepOnTop(bar));

// Before Safari 15.4, a submit event does not say which button was pressed.
document.addEventListener("click", ({ target }) => (lastButton = target.closest("button")), true);
const buttonOf = (form) => (lastButton && lastButton.form === form ? lastButton : null);

// Pressing the same button again sends the form as it now stands, but with the same card lifted.
function repeatOf(button) {
  const lifted = main.querySelector("#hand :checked");
  return () => {
    if (lifted) lifted.checked = true;
    button.click();
  };
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // The server never reads this header, and refuses it when the scorer's address is very long.
  delete detail.headers["HX-Current-URL"];
});

// htmx holds back or drops a form's second request while its first is on its way.
document.addEventListener("htmx:confirm", ({ target }) => {
  if (target.matches("form.htmx-request")) sayWaiting();
});

document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig, target, xhr } }) => {
  // A request that a page makes as it loads has no event.
  const { elt: source, triggeringEvent: { type } = { type: "load" } } = requestConfig;
  const [isPost, isQuiet] = [requestConfig.verb === "post", source.hasAttribute("data-quiet")];
  const button = type === "submit" && buttonOf(source);
  const retry = button ? repeatOf(button) : () => window.htmx.trigger(source, type);
  if (!isQuiet) watch(xhr, retry);
  // The one quiet POST saves the order of the cards, which look saved already.
  if (isQuiet && isPost) {
    xhr.addEventListener("loadend", () => {
      if (!isAnswered(xhr) && source.isConnected && !waiting.size) show(words.unsaved, retry);
    });
  }
  const request = { source, target, xhr, fields: requestConfig.parameters, isPost, isQuiet };
  for (const listener of listeners) listener(request);
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target !== main) return;
  if (resend && !dialog.open) show(""); // The table is up to date, so there is nothing to send again.
  // After an upgrade the new table needs the new styles. The move has been saved by now.
  const assetVersion = detail.xhr.getResponseHeader("Gin-Edition");
  const isOutdated = assetVersion && assetVersion !== document.documentElement.dataset.edition;
  if (isOutdated && !dialog.open) location.replace(location.pathname);
});

// Plain forms. A browser would swap one that fails for its own error page, so they are sent from here.

// Sends the form's fields, and returns the request. The server answers 204 in place of a redirect.
export function post(form, address, retry, button = null) {
  const fields = new URLSearchParams(new FormData(form));
  if (button && button.name) fields.append(button.name, button.value);
  const xhr = Object.assign(new XMLHttpRequest(), { isPlain: true });
  xhr.open("POST", address);
  // Safari before 15 sets no content type for URLSearchParams, and Django then reads no fields.
  xhr.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
  xhr.setRequestHeader("Gin-Follows-Redirects", "true");
  xhr.timeout = GIVE_UP_AFTER_MS;
  watch(xhr, retry);
  xhr.addEventListener("load", () => {
    const token = xhr.status === 403 && pageIn(xhr).querySelector("[name=csrfmiddlewaretoken]");
    if (token) form.elements.csrfmiddlewaretoken.value = token.value;
  });
  const target = form.getAttribute("hx-target") === "#main" ? main : null;
  const request = { source: form, target, xhr, fields: Object.fromEntries(fields), isPost: true };
  for (const listener of listeners) listener(request);
  xhr.send(fields.toString());
  return xhr;
}

// Sends the form, and then loads the page that its answer leads to.
export function sendPlainly(form, action, button = null) {
  if (sending.has(form)) return sayWaiting();
  const address = new URL(action, location.href);
  const retry = button ? repeatOf(button) : () => sendPlainly(form, action);
  const xhr = post(form, address, retry, button);
  sending.add(form);
  return xhr.addEventListener("loadend", () => {
    sending.delete(form);
    if (xhr.status !== 204) return;
    visit(new URL(xhr.getResponseHeader("Location"), address), address.hash);
  });
}

function visit(page, hash) {
  const isHere = page.pathname + page.search === location.pathname + location.search;
  page.hash = page.hash || hash;
  location.assign(page);
  if (isHere && page.hash) location.reload(); // A change of the hash alone fetches nothing.
}

window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const button = buttonOf(form);
  // A field named "action" hides form.action, so read the attribute.
  const action = (button && button.getAttribute("formaction")) || form.getAttribute("action");
  sendPlainly(form, action, button);
});
