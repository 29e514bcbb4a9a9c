// Gives an open dialog an entry in the history, so that Back closes it and stays on the site.

const dialog = document.querySelector("#dialog");
const home = document.querySelector(".brand").pathname;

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

document.addEventListener(
  "htmx:afterSettle",
  ({ target }) => target.id === "dialog-body" && matchHistoryToDialog(),
);
dialog.addEventListener("close", matchHistoryToDialog);
window.addEventListener("pageshow", matchHistoryToDialog);

window.addEventListener("popstate", () => {
  const wasOurs = isGoingBack;
  isGoingBack = false;
  if (wasOurs) matchHistoryToDialog();
  else if (dialog.open) dialog.close();
});

// A page that was asked for in the dialog must not reopen it after Back.
dialog.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!dialog.open && dialog.contains(detail.requestConfig.elt)) detail.shouldSwap = false;
});

// A game that is dealt from a dialog over another page belongs at the table's own address.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isForTheTable = detail.target.id === "main" && dialog.contains(detail.requestConfig.elt);
  const isRefused = detail.serverResponse.includes('class="notice"');
  if (!isForTheTable || !detail.shouldSwap || isRefused || location.pathname === home) return;
  detail.shouldSwap = false;
  isLeavingPage = true;
  location.replace(home);
});

// Each step of the first hand has an address, so that a reload keeps the place.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  const step = target.querySelector("[data-address]");
  if (step) history.replaceState(history.state, "", step.dataset.address);
});
