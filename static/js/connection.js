// Tracks every request, and shows a status bar when the connection is slow or lost. After a failure
// the page stays as it is, with everything that was typed. Resending a form is safe, because the
// server acts only once on each value of the form's `once` field.

import { dialog, keepOnTop, main, words } from "./dom.js";

const SLOW_AFTER_MS = 1000;
const GIVE_UP_AFTER_MS = 15000;

const statusBar = document.querySelector("#connection");
const [message, retryButton] = statusBar.children;

const listeners = [];
const pendingForms = new WeakSet();
// The requests that the player is waiting for, each with the timer that will report it as slow.
const slowTimers = new Map();
let resend = null;
let lastButton = null;

// Calls `listener` for each request as it is sent, whether by htmx or by this script.
export const onRequest = (listener) => listeners.push(listener);
// Whether the server rejected the request, such as an illegal move or an invalid form.
export const isRefused = (xhr) => Boolean(xhr.getResponseHeader("Gin-Refused"));
// Whether the page can act on the response. htmx swaps in a 200 or a 403, but for a form that was
// sent without htmx only a 204 means success, and anything else is a whole error page.
export const hasUsableResponse = (xhr) =>
  xhr.status === 204 || (!xhr.isWithoutHtmx && [200, 403].includes(xhr.status));

// Shows `text` in the status bar, or hides the bar if it is empty. `retry` adds "Send again".
function showStatus(text, retry = null) {
  keepOnTop(statusBar);
  if (message.textContent !== text) message.textContent = text;
  statusBar.classList.toggle("shown", Boolean(text));
  resend = retry;
  retryButton.hidden = !retry;
  if (retry) retryButton.focus();
}

export const showWaiting = () => showStatus(words.waiting);

const parseResponse = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html");

function reportIfSlowOrFailed(xhr, retry) {
  if (resend || !slowTimers.size) showStatus("");
  slowTimers.set(xhr, setTimeout(showWaiting, SLOW_AFTER_MS));
  const stopWaiting = () => {
    clearTimeout(slowTimers.get(xhr));
    slowTimers.delete(xhr);
    if (!slowTimers.size && !resend) showStatus("");
  };
  xhr.addEventListener("abort", stopWaiting);
  xhr.addEventListener("loadend", () => {
    if (!slowTimers.has(xhr)) return;
    stopWaiting();
    if (hasUsableResponse(xhr)) return;
    const reason = isRefused(xhr) && parseResponse(xhr).querySelector("[data-reason]");
    const isRetryUseless = [200, 413].includes(xhr.status);
    showStatus(reason ? reason.textContent : words.offline, isRetryUseless ? null : retry);
  });
}

retryButton.addEventListener("click", () => resend());
dialog.addEventListener("close", () => keepOnTop(statusBar));

// Before Safari 15.4, a submit event does not say which button was pressed.
document.addEventListener("click", ({ target }) => (lastButton = target.closest("button")), true);
const buttonOf = (form) => (lastButton && lastButton.form === form ? lastButton : null);

// Returns a function that resends a form by clicking its button. It sends the form's current
// values, but first reselects the card that was selected for the original request.
function retryByClicking(button) {
  const lifted = main.querySelector("#hand :checked");
  return () => {
    if (lifted) lifted.checked = true;
    button.click();
  };
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // The site never reads this header, and the server rejects the request if it is too long, as the
  // scorer's URL can be.
  delete detail.headers["HX-Current-URL"];
});

// htmx queues or drops a form's second request while the first is pending, so tell the player why
// nothing happens.
document.addEventListener("htmx:confirm", ({ target }) => {
  if (target.matches("form.htmx-request")) showWaiting();
});

document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig, target, xhr } }) => {
  // A request with hx-trigger="load" has no triggering event.
  const { elt: source, triggeringEvent: { type } = { type: "load" } } = requestConfig;
  const [isPost, isBackground] = [requestConfig.verb === "post", source.hasAttribute("data-quiet")];
  const button = type === "submit" && buttonOf(source);
  const retry = button ? retryByClicking(button) : () => window.htmx.trigger(source, type);
  if (!isBackground) reportIfSlowOrFailed(xhr, retry);
  // A request marked data-quiet runs in the background. The only such POST saves the order of the
  // cards, which already looks saved, so a failure has to be reported.
  if (isBackground && isPost) {
    xhr.addEventListener("loadend", () => {
      if (!hasUsableResponse(xhr) && source.isConnected && !slowTimers.size)
        showStatus(words.unsaved, retry);
    });
  }
  const request = { source, target, xhr, fields: requestConfig.parameters, isPost, isBackground };
  for (const listener of listeners) listener(request);
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target !== main) return;
  // The table is up to date, so there is nothing to send again.
  if (resend && !dialog.open) showStatus("");
  // If the site was upgraded, the new markup needs the new CSS and scripts, so load the page again.
  // The move has already been saved.
  const assetVersion = detail.xhr.getResponseHeader("Gin-Edition");
  const isOutdated = assetVersion && assetVersion !== document.documentElement.dataset.edition;
  if (isOutdated && !dialog.open) location.replace(location.pathname);
});

// Forms that do not use htmx. If one failed, the browser would replace the page with its own error
// page, so they are sent from here instead.

// Posts the form's fields to `url`, and returns the XMLHttpRequest. A script cannot read a
// redirect, so the Gin-Follows-Redirects header makes the server send 204, with the Location,
// instead of 302.
export function post(form, url, retry, button = null) {
  const fields = new URLSearchParams(new FormData(form));
  if (button && button.name) fields.append(button.name, button.value);
  const xhr = Object.assign(new XMLHttpRequest(), { isWithoutHtmx: true });
  xhr.open("POST", url);
  // Safari before 15 sets no content type for URLSearchParams, and Django then reads no fields.
  xhr.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
  xhr.setRequestHeader("Gin-Follows-Redirects", "true");
  xhr.timeout = GIVE_UP_AFTER_MS;
  reportIfSlowOrFailed(xhr, retry);
  xhr.addEventListener("load", () => {
    const token =
      xhr.status === 403 && parseResponse(xhr).querySelector("[name=csrfmiddlewaretoken]");
    if (token) form.elements.csrfmiddlewaretoken.value = token.value;
  });
  const target = form.getAttribute("hx-target") === "#main" ? main : null;
  const request = { source: form, target, xhr, fields: Object.fromEntries(fields), isPost: true };
  for (const listener of listeners) listener(request);
  xhr.send(fields.toString());
  return xhr;
}

// Posts the form, and then loads the page that the response redirects to.
export function submitWithoutHtmx(form, action, button = null) {
  if (pendingForms.has(form)) return showWaiting();
  const url = new URL(action, location.href);
  const retry = button ? retryByClicking(button) : () => submitWithoutHtmx(form, action);
  const xhr = post(form, url, retry, button);
  pendingForms.add(form);
  return xhr.addEventListener("loadend", () => {
    pendingForms.delete(form);
    if (xhr.status !== 204) return;
    navigateTo(new URL(xhr.getResponseHeader("Location"), url), url.hash);
  });
}

function navigateTo(url, hash) {
  const isHere = url.pathname + url.search === location.pathname + location.search;
  url.hash = url.hash || hash;
  location.assign(url);
  if (isHere && url.hash) location.reload(); // A change of the hash alone fetches nothing.
}

window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const button = buttonOf(form);
  // A field named "action" hides form.action, so read the attribute.
  const action = (button && button.getAttribute("formaction")) || form.getAttribute("action");
  submitWithoutHtmx(form, action, button);
});
