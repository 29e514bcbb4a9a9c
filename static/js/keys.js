// What each key does. A letter presses whichever control names it in aria-keyshortcuts.

import { all, find, hasSetting } from "./dom.js";
import { focusCard } from "./focus.js";
import * as hand from "./hand.js";
import { announce, handInWords } from "./speech.js";

const focusedCard = () => hand.cardAt(document.activeElement);

// Browsers differ on whether arrows wrap around a radio group, so it is done here. Before the draw
// no card can be lifted, and the arrows only walk along the hand, to read it or arrange it.
function goToNeighbour(step) {
  const liftable = hand.heldCards().filter(hand.canLift);
  const cards = liftable.length ? liftable : hand.heldCards();
  const from = cards.indexOf(liftable.length ? hand.liftedCard() : focusedCard());
  const first = cards.includes(focusedCard())
    ? focusedCard()
    : cards[step > 0 ? 0 : cards.length - 1];
  const card = from < 0 ? first : cards[(from + step + cards.length) % cards.length];
  // A screen reader speaks when the focus moves, and so not when the focused card is lifted.
  if (card === focusedCard()) announce(document.activeElement.getAttribute("aria-label"));
  hand.lift(card);
  focusCard(hand.slotOf(card));
}

function shiftCard(step) {
  const [cards, card] = [hand.heldCards(), hand.liftedCard() || focusedCard()];
  if (!card) return;
  hand.lift(card);
  hand.place(card, cards[cards.indexOf(card) + step], step > 0);
  focusCard(hand.slotOf(card));
}

function readHand() {
  const deadwood = find("#deadwood").textContent.trim().replace(/\s+/g, " ");
  announce(`${handInWords()} ${deadwood && `${deadwood}.`}`);
}

function actionForLetter(letter, refuse) {
  if (letter === "H" && find("#hand")) return readHand;
  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const named = controls.filter((each) => each.getAttribute("aria-keyshortcuts") === letter);
  // A control that a small screen has no room for keeps its key.
  const control = named.find((each) => each.offsetParent) || named[0];
  if (control) return () => control.click();
  const unavailable = all(".table-play [data-key]").find((each) => each.dataset.key === letter);
  return unavailable && (() => refuse(unavailable));
}

// Returns nothing for a key that is the browser's. `refuse` says why an element has no move now.
export function actionFor({ key, target, shiftKey }, refuse) {
  const step = find(".table-play") && { ArrowLeft: -1, ArrowRight: 1 }[key];
  const card = hand.cardAt(target);
  if (step) return () => (shiftKey ? shiftCard(step) : goToNeighbour(step));
  if (key === "Escape" && hand.liftedCard()) return hand.putBack;
  if (key === "Escape" && card && !hand.canLift(card)) return () => find("#hand").focus();
  if (key === "Enter" && card) {
    if (!hand.canLift(card)) return () => refuse(target);
    return target.checked ? () => find("#discard").click() : () => hand.lift(card);
  }
  const isLetter = key.length === 1 && !hasSetting("no-letter-keys");
  return isLetter ? actionForLetter(key.toUpperCase(), refuse) : null;
}
