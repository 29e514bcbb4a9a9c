// Keyboard shortcuts. A letter clicks the control that has that letter in aria-keyshortcuts.

import { all, find, hasSetting } from "./dom.js";
import { focusCard } from "./focus.js";
import * as hand from "./hand.js";
import { announce, handInWords } from "./speech.js";

const focusedCard = () => hand.cardAt(document.activeElement);

// Moves to the next or the previous card. Browsers differ on whether arrow keys wrap around a radio
// group, so it is done here. Before the draw no card can be lifted, and only the focus moves, so
// that the hand can be read out or rearranged.
function goToNeighbour(step) {
  const liftable = hand.heldCards().filter(hand.canLift);
  const cards = liftable.length ? liftable : hand.heldCards();
  const from = cards.indexOf(liftable.length ? hand.liftedCard() : focusedCard());
  const first = cards.includes(focusedCard())
    ? focusedCard()
    : cards[step > 0 ? 0 : cards.length - 1];
  const card = from < 0 ? first : cards[(from + step + cards.length) % cards.length];
  // A screen reader speaks when the focus moves, so if it stays put, announce the card explicitly.
  if (card === focusedCard()) announce(document.activeElement.getAttribute("aria-label"));
  hand.lift(card);
  focusCard(hand.slotOf(card));
}

function shiftCard(step) {
  const [cards, card] = [hand.heldCards(), hand.liftedCard() || focusedCard()];
  if (!card) return;
  hand.lift(card);
  hand.moveNextTo(card, cards[cards.indexOf(card) + step], step > 0);
  focusCard(hand.slotOf(card));
}

function readHand() {
  const deadwood = find("#deadwood").textContent.trim().replace(/\s+/g, " ");
  announce(`${handInWords()} ${deadwood && `${deadwood}.`}`);
}

function actionForLetter(letter, explainRefusal) {
  if (letter === "H" && find("#hand")) return readHand;
  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const matching = controls.filter(
    (element) => element.getAttribute("aria-keyshortcuts") === letter,
  );
  // Prefer a visible control, but a control that is hidden on a small screen still has its key.
  const control = matching.find((element) => element.offsetParent) || matching[0];
  if (control) return () => control.click();
  const unavailable = all(".table-play [data-key]").find(
    (element) => element.dataset.key === letter,
  );
  return unavailable && (() => explainRefusal(unavailable));
}

// Returns the function to run for a key press, or a falsy value if the browser should handle the
// key. `explainRefusal(element)` tells the player why that element cannot be used now.
export function actionFor({ key, target, shiftKey }, explainRefusal) {
  const step = find(".table-play") && { ArrowLeft: -1, ArrowRight: 1 }[key];
  const card = hand.cardAt(target);
  if (step) return () => (shiftKey ? shiftCard(step) : goToNeighbour(step));
  if (key === "Escape" && hand.liftedCard()) return hand.putBack;
  if (key === "Escape" && card && !hand.canLift(card)) return () => find("#hand").focus();
  if (key === "Enter" && card) {
    if (!hand.canLift(card)) return () => explainRefusal(target);
    return target.checked ? () => find("#discard").click() : () => hand.lift(card);
  }
  const isLetter = key.length === 1 && !hasSetting("no-letter-keys");
  return isLetter ? actionForLetter(key.toUpperCase(), explainRefusal) : null;
}
