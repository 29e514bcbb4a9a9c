// What can be done to the cards in the hand: lifting one, dragging one, and changing their order.
// Cards are named by their codes, such as "7H", which outlast a redraw of the table.

import { all, box, find, isInside, words } from "./dom.js";
import { announce } from "./speech.js";

// A moved card takes its place at once. It is listed here until the server has saved the order.
const placements = [];
// The cards that are being dragged, each with the point for its corner.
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

// While a draw is on its way no card can be lifted yet, but one can be chosen.
export function chooseEarly(card) {
  putBack();
  if (canLift(card)) lift(card);
  else slotOf(card).classList.add("chosen-early");
}

// Dragging

export function gripOn(card, point) {
  const { left, top } = box(slotOf(card));
  return { x: point.x - left, y: point.y - top };
}

export function dragTo(card, grip, point) {
  drags.set(card, { x: point.x - grip.x, y: point.y - grip.y });
  showDrag(drags.get(card), card);
}

function showDrag(corner, card) {
  const slot = slotOf(card);
  if (!slot) return;
  const moveBy = (x, y) => slot.style.setProperty("--dragged-by", `translate(${x}px, ${y}px)`);
  slot.classList.add("dragged");
  moveBy(0, 0);
  const { left, top } = box(slot);
  moveBy(corner.x - left, corner.y - top);
}

export function stopDragging(card) {
  drags.delete(card);
  if (slotOf(card)) slotOf(card).classList.remove("dragged");
}

export const isOver = (selector, point) =>
  isInside(point, box(find(selector)), box(find("#hand .card")).width / 4);

// A card dropped squarely on another takes its place. One dropped to a side goes to that side.
// Returns whether the card has moved.
export function dropInHand(card, { x, y }) {
  stopDragging(card);
  if (cardAt(document.elementFromPoint(x, y)) === card) return false;
  const candidates = all("#hand [data-card]:not(.sent-off)").map((slot) => {
    const { left, top, width, height } = box(slot);
    const [across, down] = [(x - left) / width - 0.5, (y - top) / height - 0.5];
    const distance = Math.abs(across) + 10 * Math.max(0, Math.abs(down) - 0.5);
    return { neighbour: cardAt(slot), across, distance };
  });
  const { neighbour, across } = candidates.reduce((a, b) => (b.distance < a.distance ? b : a));
  const wasBefore = heldCards().indexOf(card) < heldCards().indexOf(neighbour);
  return place(card, neighbour, Math.abs(across) > 0.25 ? across > 0 : wasBefore);
}

// The order

export function place(card, neighbour, isAfter) {
  // A table at another address, such as a lesson's, has a fixed order.
  if (!find("#save-order") || !neighbour || card === neighbour) return false;
  const placement = { card, neighbour, isAfter };
  placements.push(placement);
  carryOut(placement);
  const number = heldCards().indexOf(card) + 1;
  announce(words.placed.replace("{card}", nameOf(card)).replace("{place}", number));
  return true;
}

function carryOut({ card, neighbour, isAfter }) {
  if (!slotOf(card) || !slotOf(neighbour)) return;
  slotOf(neighbour).insertAdjacentElement(isAfter ? "afterend" : "beforebegin", slotOf(card));
  // Every form of the table sends this field, so a move that overtakes the saving saves it too.
  const cardsIn = (row) => [...row.querySelectorAll("[data-card]")].map(cardAt).join(" ");
  for (const field of all("[name=order]"))
    field.value = all("#hand .hand-row").map(cardsIn).join(" / ");
}

export const unsavedPlacements = () => placements.length;

// After a redraw: forgets the placements that it includes, makes the later ones again, and puts a
// dragged card back under the finger.
export function restore(includedPlacements) {
  placements.splice(0, includedPlacements);
  placements.forEach(carryOut);
  drags.forEach(showDrag);
}
