// After htmx swaps in new HTML, this opens or closes the dialog, moves the focus and tells the
// screen reader. It also adds to requests what only the browser knows.

const words = document.querySelector("#words").dataset;
const main = document.querySelector("#main");
const dialog = document.querySelector("#dialog");
const announcer = document.querySelector("#announcer");

let draft = "";
let opener = null;
let pressed = null;
let focusedInMain = null;

function announce(text) {
  // A new node is spoken even when its words are the same as the last.
  const line = document.createElement("span");
  line.textContent = text;
  announcer.textContent = "";
  announcer.append(line);
}

function news() {
  const parts = [...main.querySelectorAll("[data-spoken]")];
  const sentences = parts.map((part) => part.textContent.trim().replace(/\s+/g, " "));
  return sentences.map((text) => (/[.!?]$/.test(text) ? text : `${text}.`)).join(" ");
}

// Focuses the first of these that exists: what the page or a hint points to, a card to lift,
// the control that had the focus, or a pile.
function refocus(previous, isRedraw) {
  // A card that the arrows reached before the draw keeps the focus while the hand is arranged.
  const card =
    isRedraw &&
    previous.matches(".card") &&
    main.querySelector(`#hand [data-card="${previous.closest(".slot").dataset.card}"] .card`);
  if (card) return Object.assign(card, { tabIndex: -1 }).focus();
  const candidates = [
    "[data-focus]",
    "[data-hint=pass] #pass, [data-hint=draw] #stock, [data-hint=take] #discard",
    "[data-hint=knock] #big-gin",
    "[data-hint=knock] #gin",
    "[data-hint=knock] #knock",
    "#hand :checked",
    "#hand .new input",
    "#hand input",
    previous && previous.id && `a#${previous.id}, button#${previous.id}`,
    "button.pile",
  ];
  const next = candidates.map((selector) => selector && main.querySelector(selector)).find(Boolean);
  if (next) next.focus({ preventScroll: true });
}

function showPanel(panel) {
  const heading = panel.querySelector("h1");
  const box = panel.querySelector("[data-draft]");
  if (box && !box.value) box.value = draft;
  panel
    .querySelectorAll("[data-full-screen]")
    .forEach((button) => (button.hidden = !document.fullscreenEnabled));
  if (dialog.contains(panel)) {
    dialog.setAttribute("aria-label", heading.textContent);
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
  }
  heading.tabIndex = -1;
  (panel.querySelector("[data-focus]") || heading).focus();
}

let spoken = news();

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target === main) {
    focusedInMain = document.activeElement.closest("#main, #connection") && document.activeElement;
  } else if (detail.target.id === "dialog-body" && !dialog.open) {
    opener = document.activeElement;
  } else if (detail.shouldSwap && detail.target.querySelector("[data-draft]")) {
    draft = ""; // It was sent, or it comes back in the answer.
  }
});

// The navigation makes room for the table. Older browsers cannot tell this from the styles alone.
main.addEventListener("htmx:afterSwap", () =>
  document.body.classList.toggle("at-table", Boolean(main.querySelector("#table"))),
);

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target !== main) {
    const panel = target.matches(".panel") ? target : target.querySelector(".panel");
    if (panel) showPanel(panel);
    return;
  }
  const { verb, elt: source } = detail.requestConfig;
  const wasAsked = (verb === "post" && source.id !== "save-order") || source.id === "ask-hint";
  // A late answer to a move must not close a dialog that was opened meanwhile.
  if (dialog.contains(source)) {
    opener = null;
    dialog.close();
  }
  if (wasAsked) window.scrollTo(0, 0);
  if (wasAsked || focusedInMain) refocus(focusedInMain, !wasAsked);
  if (wasAsked || news() !== spoken) announce(news());
  spoken = news();
});

document.addEventListener("announce", ({ detail }) => announce(detail));

dialog.addEventListener("close", () => {
  // Remember unsent feedback, in case the dialog was closed by accident.
  const box = dialog.querySelector("[data-draft]");
  if (box) draft = box.value;
  // A change of settings redraws the table, which removes the control that opened the dialog.
  if (opener && !opener.isConnected) refocus(opener);
});

// A click on the backdrop has the dialog as its target. So has a text selection that ends there,
// which must not close the dialog, so note where the press began.
dialog.addEventListener("pointerdown", ({ target }) => {
  pressed = target;
});

dialog.addEventListener("click", (event) => {
  const isOnBackdrop =
    event.target === dialog && pressed === dialog && !dialog.matches(".just-tapped");
  if (isOnBackdrop || event.target.closest("[data-closes]")) {
    event.preventDefault();
    dialog.close();
  }
});

// A browser with no <dialog> follows the link to the page instead.
document.addEventListener("htmx:confirm", (event) => {
  if (dialog.showModal || event.detail.target.id !== "dialog-body") return;
  event.preventDefault();
  location.assign(event.detail.path);
});

document.addEventListener("settings-changed", ({ detail }) => {
  document.documentElement.className = detail.classes;
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // The server never reads this header, and refuses it when the scorer's address is very long.
  delete detail.headers["HX-Current-URL"];
});

// On iOS, the display-mode media query can miss a home-screen icon (WebKit bug 264218).
if (navigator.standalone) document.body.classList.add("standalone");

// A QR code puts the recovery code after the #, which only the browser sees.
const codeBox = document.querySelector("#code");
if (codeBox && location.hash) {
  codeBox.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-full-screen]") || !document.fullscreenEnabled) return;
  if (dialog.open) dialog.close();
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => announce(words.fullScreenRefused));
});
