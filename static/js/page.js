// Small comforts of every page.

import { isAnswered, isRefused, onRequest } from "./connection.js";
import { dialog, main, words } from "./dom.js";
import { showReason } from "./focus.js";
import { announce } from "./speech.js";

showReason(main);

// Each step of the first hand or of a review has an address, so that a reload keeps the place.
main.addEventListener("htmx:afterSettle", ({ target }) => {
  const step = target.querySelector("[data-address]");
  if (step) history.replaceState(history.state, "", step.dataset.address);
});

// Feedback is remembered until it has arrived, in case its dialog is closed by accident.

let draft = "";

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-draft]")) draft = target.value;
});

document.addEventListener("panel-shown", ({ target }) => {
  const box = target.querySelector("[data-draft]");
  if (box && !box.value) box.value = draft;
});

onRequest(({ source, xhr }) => {
  if (!source.querySelector("[data-draft]")) return;
  const sent = source.querySelector("[data-draft]").value;
  xhr.addEventListener("load", () => {
    if (!isAnswered(xhr) || isRefused(xhr)) return;
    if (draft === sent) draft = "";
    for (const box of document.querySelectorAll("[data-draft]")) {
      if (box.value === sent) box.value = "";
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

// A QR code puts the recovery code after the #, which only the browser sees.
const codeBox = document.querySelector("#code");
if (codeBox && location.hash) {
  codeBox.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

// The service worker shows our own page when one cannot be fetched. Before Safari 15.4, which also
// brought BroadcastChannel, a page that a worker fetches can lose its SameSite cookies, and with
// them the game. A browser may refuse a worker altogether, as in a private window.
window.addEventListener("load", () => {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  const done = window.BroadcastChannel
    ? workers.register(document.documentElement.dataset.worker, { scope: "/" })
    : workers.getRegistration().then((old) => old && old.unregister());
  done.catch(() => {});
});
