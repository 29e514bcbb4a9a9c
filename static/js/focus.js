// Moves the keyboard focus after the page has changed.

import { find, rectOf } from "./dom.js";

// Focuses the first of these that exists: the control that the page or a hint recommends, a card in
// the hand, the control that had the focus before (`previous`), or a pile.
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

// Focuses a card, even one that cannot be selected now, so that it can be read out and rearranged.
export function focusCard(slot) {
  const focusable = slot.control || Object.assign(slot.querySelector(".card"), { tabIndex: -1 });
  focusable.focus({ preventScroll: true });
}

// Focuses a rejected form's error and scrolls to it, so that the form does not seem to have done
// nothing.
export function showFormError(page) {
  const notice = page.querySelector(".notice");
  if (!notice || notice.closest("#table")) return;
  const field = page.querySelector("[aria-invalid]");
  (field || Object.assign(notice, { tabIndex: -1 })).focus({ preventScroll: true });
  const { top, bottom } = rectOf(notice);
  if (top < 0 || bottom > innerHeight * 0.8) notice.scrollIntoView({ block: "center" });
}
