// The dialog that shows a page over the table. Opening it adds a history entry, so that Back closes
// the dialog instead of leaving the site.

import { isRefused, onRequest } from "./connection.js";
import { dialog, main } from "./dom.js";
import { refocus, showFormError } from "./focus.js";
import { shieldLastPress } from "./presses.js";

const dialogBody = document.querySelector("#dialog-body");
const homePath = document.querySelector(".site-brand").pathname;

// The latest GET request for the dialog's content. Responses to earlier ones are ignored.
let latestRequest = null;
let opener = null;
let pressTarget = null;
// history.back() is asynchronous, and another dialog may open before it finishes.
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
  const wasCausedByScript = isGoingBack;
  isGoingBack = false;
  if (wasCausedByScript) matchHistoryToDialog();
  else if (dialog.open) dialog.close();
});

// Opening

onRequest(({ target, xhr, isPost }) => {
  if (target === dialogBody && !isPost) latestRequest = xhr;
});

dialogBody.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { verb, elt: source } = detail.requestConfig;
  // If the player closed the dialog after clicking a link in it, the response must not reopen it.
  const isUnwanted = detail.xhr !== latestRequest || (!dialog.open && dialog.contains(source));
  if (verb === "get" && detail.target === dialogBody && isUnwanted) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterSettle", ({ target, detail: { xhr } }) => {
  const panel = target.matches(".panel")
    ? target
    : target === dialogBody && dialogBody.firstElementChild;
  if (!panel) return;
  const heading = panel.querySelector("h1");
  if (dialog.contains(panel)) {
    // The response to a form reopens a closed dialog only if it has an error to show.
    if (!dialog.open && target !== dialogBody && !isRefused(xhr)) return;
    dialog.setAttribute("aria-label", heading.textContent);
    if (!dialog.open) {
      opener = document.activeElement;
      dialog.showModal();
    }
    dialog.scrollTop = 0;
    matchHistoryToDialog();
    if (target === dialogBody) shieldLastPress();
  }
  panel.dispatchEvent(new Event("panel-shown", { bubbles: true }));
  heading.tabIndex = -1;
  (panel.querySelector("[data-focus]") || heading).focus();
  if (isRefused(xhr)) showFormError(panel);
});

// A browser without <dialog> loads the link as a whole page instead.
document.addEventListener("htmx:confirm", (event) => {
  if (dialog.showModal || event.detail.target !== dialogBody) return;
  event.preventDefault();
  location.assign(event.detail.path);
});

// Closing

export function closeDialog() {
  opener = null;
  dialog.close();
}

// If a game was started from the dialog over another page, loads the table's own URL. Returns
// whether it did.
export function goToTableIfElsewhere(source, xhr) {
  isLeavingPage = dialog.contains(source) && !isRefused(xhr) && location.pathname !== homePath;
  if (isLeavingPage) location.replace(homePath);
  return isLeavingPage;
}

dialog.addEventListener("close", () => {
  // The close event is asynchronous, so the dialog may have opened again by now.
  if (dialog.open) return;
  matchHistoryToDialog();
  shieldLastPress();
  // Changing a setting redraws the table, which can remove the control that opened the dialog.
  if (opener && !opener.isConnected && !main.contains(document.activeElement)) refocus(opener);
});

// A click on the backdrop has the dialog as its target. So does a text selection that ends on the
// backdrop, which must not close the dialog, so remember where the press began.
dialog.addEventListener("pointerdown", ({ target }) => {
  pressTarget = target;
});

dialog.addEventListener("click", (event) => {
  const isOnBackdrop = event.target === dialog && pressTarget === dialog;
  if (!isOnBackdrop && !event.target.closest("[data-closes]")) return;
  event.preventDefault();
  dialog.close();
});
