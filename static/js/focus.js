// Where the keyboard's focus goes when the page has changed.

import { box, find } from "./dom.js";

// Focuses the first of these that exists: what the page or a hint points to, a card to lift,
// the control that had the focus, or a pile.
export function refocus(previous) {
  const candidates = [
    "[data-focus]",
    "[data-hint=pass] #pass, [data-hint=draw] #stock, [data-hint=take] #discard",
    "[data-hint=knock] #big-gin",
    "[data-hint=knock] #gin",
    "[data-hint=knock] #knock",
    "#hand :checked",
    "#hand .new-card input",
    "#hand input",
    previous && previous.id && `a#${previous.id}, button#${previous.id}`,
    "button.table-pile",
  ];
  const next = candidates.map((selector) => selector && find(selector)).find(Boolean);
  if (next) next.focus({ preventScroll: true });
}

// A card that cannot be lifted takes the focus too, so that it can be read out and moved.
export function focusCard(slot) {
  const face = slot.control || Object.assign(slot.querySelector(".card"), { tabIndex: -1 });
  face.focus({ preventScroll: true });
}

// A refused form must not seem dead, so its reason is brought into view.
export function showReason(page) {
  const reason = page.querySelector(".notice");
  if (!reason || reason.closest("#table")) return;
  const field = page.querySelector("[aria-invalid]");
  (field || Object.assign(reason, { tabIndex: -1 })).focus({ preventScroll: true });
  const { top, bottom } = box(reason);
  if (top < 0 || bottom > innerHeight * 0.8) reason.scrollIntoView({ block: "center" });
}
