// The dialog, in which a page opens over the table. It has an entry in the history, so that Back
// closes it and stays on the site.

import { isRefused, onRequest } from "./connection.js";
import { dialog, main } from "./dom.js";
import { refocus, showReason } from "./focus.js";
import { shieldLastPress } from "./presses.js";

const body = document.querySelector("#dialog-body");
const home = document.querySelector(".site-brand").pathname;

// The page that was last asked for. An answer to any earlier request comes too late.
let wanted = null;
let opener = null;
let pressed = null;
// history.back() takes a moment, in which another dialog may open.
let isGoingBack = false;
let isLeavingPage = false;

function matchHistoryToDialog() {
  const hasEntry = history.state === "dialog";
  if (isGoingBack || isLeavingPage || hasEntry === Boolean(dialog.open)) return;
  isGoingBack = hasEntry;
  if (hasEntry) history.back();
  else history.pushState("dialog", "");
}

window.addEventListener("pageshow", matchHistoryToDialog);

window.addEventListener("popstate", () => {
  const wasOurs = isGoingBack;
  isGoingBack = false;
  if (wasOurs) matchHistoryToDialog();
  else if (dialog.open) dialog.close();
});

// Opening

onRequest(({ target, xhr, isPost }) => {
  if (target === body && !isPost) wanted = xhr;
});

body.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { verb, elt: source } = detail.requestConfig;
  // A page that was asked for in the dialog must not open it again after Back.
  const isUnwanted = detail.xhr !== wanted || (!dialog.open && dialog.contains(source));
  if (verb === "get" && detail.target === body && isUnwanted) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterSettle", ({ target, detail: { xhr } }) => {
  const panel = target.matches(".panel") ? target : target === body && body.firstElementChild;
  if (!panel) return;
  const heading = panel.querySelector("h1");
  if (dialog.contains(panel)) {
    // A form that was sent before the dialog was closed opens it again only to say why it failed.
    if (!dialog.open && target !== body && !isRefused(xhr)) return;
    dialog.setAttribute("aria-label", heading.textContent);
    if (!dialog.open) {
      opener = document.activeElement;
      dialog.showModal();
    }
    dialog.scrollTop = 0;
    matchHistoryToDialog();
    if (target === body) shieldLastPress();
  }
  panel.dispatchEvent(new Event("panel-shown", { bubbles: true }));
  heading.tabIndex = -1;
  (panel.querySelector("[data-focus]") || heading).focus();
  if (isRefused(xhr)) showReason(panel);
});

// A browser with no <dialog> follows the link to the page instead.
document.addEventListener("htmx:confirm", (event) => {
  if (dialog.showModal || event.detail.target !== body) return;
  event.preventDefault();
  location.assign(event.detail.path);
});

// Closing

export function closeDialog() {
  opener = null;
  dialog.close();
}

// A game that is dealt from a dialog over another page belongs at the table's own address.
export function isLeavingForTheTable(source, xhr) {
  isLeavingPage = dialog.contains(source) && !isRefused(xhr) && location.pathname !== home;
  if (isLeavingPage) location.replace(home);
  return isLeavingPage;
}

dialog.addEventListener("close", () => {
  if (dialog.open) return; // This event comes late, and another page has opened since.
  matchHistoryToDialog();
  shieldLastPress();
  // A change of settings redraws the table, which removes the control that opened the dialog.
  if (opener && !opener.isConnected && !main.contains(document.activeElement)) refocus(opener);
});

// A click on the backdrop has the dialog as its target. So has a text selection that ends there,
// which must not close the dialog, so note where the press began.
dialog.addEventListener("pointerdown", ({ target }) => {
  pressed = target;
});

dialog.addEventListener("click", (event) => {
  const isOnBackdrop = event.target === dialog && pressed === dialog;
  if (!isOnBackdrop && !event.target.closest("[data-closes]")) return;
  event.preventDefault();
  dialog.close();
});
