// Reports a slow or lost connection, and updates a tab that has fallen behind the game or the site.
// Sending a form again is safe: it carries the same `once` token, so the server acts on it once.

const SLOW_AFTER_MS = 1000;
const GIVE_UP_AFTER_MS = 15000;

const words = document.querySelector("#words").dataset;
const bar = document.querySelector("#connection");
const [message, again] = bar.children;
const dialog = document.querySelector("#dialog");

const turnWhenAsked = new WeakMap();
const sending = new WeakSet();
let slowTimer;
let resend = null;
let lastButton = null;

function show(text, retry = null) {
  // Everything outside an open dialog is inert, so the bar moves into the dialog.
  const home = dialog.open ? dialog : document.body;
  if (bar.parentNode !== home) home.append(bar);
  message.textContent = text;
  bar.classList.toggle("shown", Boolean(text));
  resend = retry;
  again.hidden = !retry;
  if (retry) again.focus();
}

function turn() {
  const field = document.querySelector("#main [name=turn]");
  return field && field.value;
}

// Before Safari 15.4, a submit event does not say which button was pressed.
document.addEventListener("click", ({ target }) => (lastButton = target.closest("button")), true);
const buttonOf = (form) => (lastButton && lastButton.form === form ? lastButton : null);

const pageIn = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html");

// Says so when a request is slow, and why when it fails. The page stays as it is, with all that was typed.
function watch(xhr, isAnswered, retry) {
  clearTimeout(slowTimer);
  show("");
  slowTimer = setTimeout(show, SLOW_AFTER_MS, words.waiting);
  xhr.addEventListener("loadend", () => {
    clearTimeout(slowTimer);
    if (isAnswered(xhr.status)) return show("");
    const problem = pageIn(xhr).querySelector(".problem, .notice");
    show(
      problem ? problem.textContent : words.offline,
      [200, 413].includes(xhr.status) ? null : retry,
    );
  });
}

const isSwapped = (status) => [200, 204, 403].includes(status);

document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig: request, xhr } }) => {
  // A request that a page makes as it loads has no event.
  const { elt, verb, triggeringEvent: { type } = { type: "load" } } = request;
  // Pressing the same control again sends the form as it now stands, with the same token.
  const button = type === "submit" && buttonOf(elt);
  const retry = () => (button ? button.click() : window.htmx.trigger(elt, type));
  if (!elt.hasAttribute("data-quiet")) return watch(xhr, isSwapped, retry);

  turnWhenAsked.set(xhr, turn());
  // The one quiet POST saves the order of the cards, which look saved already.
  if (verb !== "post") return;
  xhr.addEventListener("loadend", () => {
    if (isSwapped(xhr.status) || !elt.isConnected) return;
    show(words.unsaved, retry);
    window.addEventListener("online", retry, { once: true });
  });
});

// A browser would swap a plain form for its own error page, so this sends it, and follows the redirect.
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  if (sending.has(form)) return;
  const button = buttonOf(form);
  const fields = new URLSearchParams(new FormData(form));
  if (button && button.name) fields.append(button.name, button.value);
  const address = new URL(
    (button && button.getAttribute("formaction")) || form.getAttribute("action"),
    location.href,
  );

  const xhr = new XMLHttpRequest();
  xhr.open("POST", address);
  // Safari before 15 sets no content type for URLSearchParams, and Django then reads no fields.
  xhr.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
  xhr.setRequestHeader("Gin-Follows-Redirects", "true");
  xhr.timeout = GIVE_UP_AFTER_MS;
  watch(
    xhr,
    (status) => status === 204,
    () => (button || form.querySelector("button")).click(),
  );
  xhr.addEventListener("loadend", () => {
    sending.delete(form);
    if (xhr.status === 204)
      visit(new URL(xhr.getResponseHeader("Location"), address), address.hash);
    const freshToken =
      xhr.status === 403 && pageIn(xhr).querySelector("[name=csrfmiddlewaretoken]");
    if (freshToken) form.elements.csrfmiddlewaretoken.value = freshToken.value;
  });
  sending.add(form);
  xhr.send(fields.toString());
});

function visit(page, hash) {
  const isHere = page.pathname + page.search === location.pathname + location.search;
  page.hash = page.hash || hash;
  location.assign(page);
  if (isHere && page.hash) location.reload(); // A change of the hash alone fetches nothing.
}

// Drop a redraw that was requested before the latest move, because it shows an earlier turn.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (turnWhenAsked.has(detail.xhr) && turnWhenAsked.get(detail.xhr) !== turn())
    detail.shouldSwap = false;
});

again.addEventListener("click", () => resend());
dialog.addEventListener("close", () => bar.parentNode === dialog && show(""));

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id !== "main") return;
  show(""); // The table is up to date, so there is nothing to send again.
  // After an upgrade the new table needs the new styles. The move has been saved by now.
  const assetVersion = detail.xhr.getResponseHeader("Gin-Edition");
  const isOutdated = assetVersion && assetVersion !== document.documentElement.dataset.edition;
  if (isOutdated && !dialog.open) location.replace(location.pathname);
});

// The worker shows our own page when one cannot be fetched. A browser may refuse it, as in a private window.
window.addEventListener("load", () => {
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker
    .register(document.documentElement.dataset.worker, { scope: "/" })
    .catch(() => {});
});

function catchUp() {
  if (!document.hidden) document.body.dispatchEvent(new Event("catch-up"));
}

document.addEventListener("visibilitychange", catchUp);
window.addEventListener("focus", catchUp);
window.addEventListener("online", catchUp);
window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
