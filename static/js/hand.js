// Lifting (selecting), dragging and reordering the cards in the player's hand. Cards are identified
// by codes such as "7H", because their elements are replaced whenever the table is redrawn.

import { all, find, isInside, rectOf, words } from "./dom.js";
import { announce } from "./speech.js";

// The reorderings that are shown on the page but that the server has not saved yet.
const placements = [];
// Maps each card that is being dragged to the screen position of its top left corner.
const drags = new Map();

export const slotOf = (card) => find(`.table-play #hand [data-card="${card}"]`);
export const cardAt = (element) => {
  const slot = element && element.closest(".table-play #hand [data-card]");
  return slot ? slot.dataset.card : "";
};
export const heldCards = () => all(".table-play #hand [data-card]").map(cardAt);
export const nameOf = (card) => slotOf(card).querySelector(".card").getAttribute("aria-label");

// Lifting

export const liftedCard = () => cardAt(find("#hand :checked, #hand .chosen-early"));
export const canLift = (card) => Boolean(slotOf(card) && slotOf(card).control);

export function putBack() {
  for (const input of all("#hand :checked")) input.checked = false;
  for (const slot of all("#hand .chosen-early")) slot.classList.remove("chosen-early");
}

export function lift(card) {
  if (!canLift(card)) return;
  slotOf(card).control.checked = true;
  slotOf(card).control.focus({ preventScroll: true });
}

// Lifts the card. While a draw is pending the cards have no inputs yet, so this only marks the
// card, and it is lifted when the response arrives.
export function liftOrPreselect(card) {
  putBack();
  if (canLift(card)) lift(card);
  else slotOf(card).classList.add("chosen-early");
}

// Dragging

export function grabOffset(card, point) {
  const { left, top } = rectOf(slotOf(card));
  return { x: point.x - left, y: point.y - top };
}

export function dragTo(card, offset, point) {
  drags.set(card, { x: point.x - offset.x, y: point.y - offset.y });
  showDrag(drags.get(card), card);
}

function showDrag(corner, card) {
  const slot = slotOf(card);
  if (!slot) return;
  const moveBy = (x, y) => slot.style.setProperty("--dragged-by", `translate(${x}px, ${y}px)`);
  slot.classList.add("dragged");
  moveBy(0, 0);
  const { left, top } = rectOf(slot);
  moveBy(corner.x - left, corner.y - top);
}

export function stopDragging(card) {
  drags.delete(card);
  if (slotOf(card)) slotOf(card).classList.remove("dragged");
}

export const isOver = (selector, point) =>
  isInside(point, rectOf(find(selector)), rectOf(find("#hand .card")).width / 4);

// Moves a dropped card within the hand, and returns whether it moved. Dropped on the middle of
// another card, it takes that card's position; dropped to one side, it goes on that side.
export function dropInHand(card, { x, y }) {
  stopDragging(card);
  if (cardAt(document.elementFromPoint(x, y)) === card) return false;
  const candidates = all("#hand [data-card]:not(.sent-off)").map((slot) => {
    const { left, top, width, height } = rectOf(slot);
    const [across, down] = [(x - left) / width - 0.5, (y - top) / height - 0.5];
    const distance = Math.abs(across) + 10 * Math.max(0, Math.abs(down) - 0.5);
    return { neighbour: cardAt(slot), across, distance };
  });
  const { neighbour, across } = candidates.reduce((a, b) => (b.distance < a.distance ? b : a));
  const wasBefore = heldCards().indexOf(card) < heldCards().indexOf(neighbour);
  return moveNextTo(card, neighbour, Math.abs(across) > 0.25 ? across > 0 : wasBefore);
}

// Reordering

export function moveNextTo(card, neighbour, isAfter) {
  // Only the player's own game can be reordered. A lesson's table has no #save-order.
  if (!find("#save-order") || !neighbour || card === neighbour) return false;
  const placement = { card, neighbour, isAfter };
  placements.push(placement);
  applyPlacement(placement);
  const number = heldCards().indexOf(card) + 1;
  announce(words.placed.replace("{card}", nameOf(card)).replace("{place}", number));
  return true;
}

function applyPlacement({ card, neighbour, isAfter }) {
  if (!slotOf(card) || !slotOf(neighbour)) return;
  slotOf(neighbour).insertAdjacentElement(isAfter ? "afterend" : "beforebegin", slotOf(card));
  // Every form on the table sends this field, so a move that is made before the order has been
  // saved saves it too.
  const cardsIn = (row) => [...row.querySelectorAll("[data-card]")].map(cardAt).join(" ");
  for (const field of all("[name=order]"))
    field.value = all("#hand .hand-row").map(cardsIn).join(" / ");
}

export const unsavedPlacementCount = () => placements.length;

// After a redraw, forgets the first `savedCount` reorderings, which the new markup includes,
// applies the rest again, and puts any dragged card back under the pointer.
export function restoreAfterRedraw(savedCount) {
  placements.splice(0, savedCount);
  placements.forEach(applyPlacement);
  drags.forEach(showDrag);
}
