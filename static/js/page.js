// Small enhancements that every page gets.

import { hasUsableResponse, isRefused, onRequest } from "./connection.js";
import { dialog, main, words } from "./dom.js";
import { showFormError } from "./focus.js";
import { announce } from "./speech.js";

showFormError(main);

// Each step of the guided first hand or of a review has its own URL. Put it in the address bar, so
// that a reload returns to the same step.
main.addEventListener("htmx:afterSettle", ({ target }) => {
  const step = target.querySelector("[data-address]");
  if (step) history.replaceState(history.state, "", step.dataset.address);
});

// A feedback message is kept until the server has accepted it, in case its dialog is closed by
// accident.

let draft = "";

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-draft]")) draft = target.value;
});

document.addEventListener("panel-shown", ({ target }) => {
  const textarea = target.querySelector("[data-draft]");
  if (textarea && !textarea.value) textarea.value = draft;
});

onRequest(({ source, xhr }) => {
  if (!source.querySelector("[data-draft]")) return;
  const sent = source.querySelector("[data-draft]").value;
  xhr.addEventListener("load", () => {
    if (!hasUsableResponse(xhr) || isRefused(xhr)) return;
    if (draft === sent) draft = "";
    for (const textarea of document.querySelectorAll("[data-draft]")) {
      if (textarea.value === sent) textarea.value = "";
    }
  });
});

// Full screen

document.addEventListener("panel-shown", ({ target }) => {
  for (const button of target.querySelectorAll("[data-full-screen]")) {
    button.hidden = !document.fullscreenEnabled;
  }
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-full-screen]") || !document.fullscreenEnabled) return;
  if (dialog.open) dialog.close();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => announce(words.fullScreenRefused));
});

// On iOS, the display-mode media query can miss a home-screen icon (WebKit bug 264218).
if (navigator.standalone) document.body.classList.add("standalone");

// A QR code has the recovery code in its URL's fragment, which is never sent to the server.
const codeField = document.querySelector("#code");
if (codeField && location.hash) {
  codeField.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

// The service worker shows our offline page when a page cannot be fetched. Before Safari 15.4, a
// page fetched by a worker can lose its SameSite cookies, and so the player's game. That version
// also added BroadcastChannel, which serves as the test. A browser may refuse a worker, as in a
// private window, so errors are ignored.
window.addEventListener("load", () => {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const done = window.BroadcastChannel
    ? workers.register(document.documentElement.dataset.worker, { scope: "/" })
    : workers.getRegistration().then((old) => old && old.unregister());
  done.catch(() => {});
});
