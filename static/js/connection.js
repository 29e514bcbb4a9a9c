// A slow or lost connection, and tabs that have fallen behind the game or the site.
// Sending a move again is safe: it carries its turn, and the server plays a turn once.

const SLOW_AFTER_MS = 1000;

const bar = document.querySelector("#connection");
const [message, again] = bar.children;
const dialog = document.querySelector("#dialog");

const turnWhenAsked = new WeakMap();
let slowTimer;
let resend = null;

function show(text, retry = null) {
  // Everything outside an open dialog is inert.
  const home = dialog.open ? dialog : document.body;
  if (bar.parentNode !== home) home.append(bar);
  message.textContent = text;
  bar.classList.toggle("shown", Boolean(text));
  resend = retry;
  again.hidden = !retry;
  if (retry) again.focus();
}

const turn = () => document.querySelector("#main [name=turn]")?.value;
const isQuiet = (request) => request.elt.hasAttribute("data-quiet");

document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig: request, xhr } }) => {
  if (isQuiet(request)) {
    turnWhenAsked.set(xhr, turn());
    return;
  }
  clearTimeout(slowTimer);
  show("");
  slowTimer = setTimeout(show, SLOW_AFTER_MS, "Waiting for the connection…");

  xhr.addEventListener("loadend", () => {
    clearTimeout(slowTimer);
    if (xhr.status >= 200 && (xhr.status < 400 || xhr.status === 403)) return show("");
    const problem = /class="(?:problem|notice)"[^>]*>([^<]*)/.exec(xhr.responseText)?.[1];
    // Pressing the same control sends what is on the screen now, not what was there then.
    const { submitter, type } = request.triggeringEvent;
    const retry = () => (submitter ? submitter.click() : window.htmx.trigger(request.elt, type));
    show(problem ?? "No connection. Your game is safe.", xhr.status === 413 ? null : retry);
  });
});

// A redraw that a move has overtaken would put the table back.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (turnWhenAsked.has(detail.xhr) && turnWhenAsked.get(detail.xhr) !== turn()) detail.shouldSwap = false;
});

again.addEventListener("click", () => resend());
dialog.addEventListener("close", () => bar.parentNode === dialog && show(""));

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id !== "main") return;
  show(""); // A table that has caught up leaves nothing to send again.
  // After an upgrade the new table needs the new styles. The move has been saved by now.
  const edition = detail.xhr.getResponseHeader("Gin-Edition");
  if (edition && edition !== document.documentElement.dataset.edition && !dialog.open) location.replace("/");
});

function catchUp() {
  if (!document.hidden) document.body.dispatchEvent(new Event("catch-up"));
}

document.addEventListener("visibilitychange", catchUp);
window.addEventListener("focus", catchUp);
window.addEventListener("online", catchUp);
window.addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
