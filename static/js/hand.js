// The cards in the hand: a second tap, dragging one to the pile, and putting them in the player's own order.
// A moved card takes its place at once. The server then saves the order and redraws the outlines.

const DRAG_AFTER_PX = 10;

const words = document.querySelector("#words").dataset;
const main = document.querySelector("#main");
const find = (selector) => main.querySelector(selector);
const slotsIn = (parent) => [...parent.querySelectorAll(".play #hand .slot")];
const box = (element) => element.getBoundingClientRect();

let drag = null;
let wasDragged = false;
let wasLifted = false;

// The order

const codesIn = (row) =>
  slotsIn(row)
    .map((slot) => slot.dataset.card)
    .join(" ");
const orderShowing = () => [...main.querySelectorAll("#hand .row")].map(codesIn).join(" / ");

// The mark goes when the table is redrawn.
const isUnsaved = () => Boolean(find("#hand.unsaved"));

function saveOrder() {
  find("#hand").classList.add("unsaved");
  window.htmx.trigger("#save-order", "save");
}

function place(slot, neighbour, isAfter) {
  if (!find("#save-order") || !window.htmx) return; // A table at another address has a fixed order.
  neighbour.insertAdjacentElement(isAfter ? "afterend" : "beforebegin", slot);
  const name = slot.querySelector(".card").getAttribute("aria-label");
  const sentence = words.placed
    .replace("{card}", name)
    .replace("{place}", slotsIn(main).indexOf(slot) + 1);
  document.dispatchEvent(new CustomEvent("announce", { detail: sentence }));
  saveOrder();
}

// A move can overtake the saving, so it carries the order too.
main.addEventListener("htmx:configRequest", ({ detail: { verb, parameters } }) => {
  if (verb === "post" && isUnsaved()) parameters.order = orderShowing();
});

// The answer must not undo what the player has done since it was asked for.
main.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { elt, parameters } = detail.requestConfig;
  if (elt.id !== "save-order") return;
  const lifted = find("#hand :checked");
  const isSame =
    orderShowing() === parameters.order && (lifted ? lifted.value : "") === (parameters.card || "");
  if (isSame && !drag) return;
  detail.shouldSwap = false;
  if (!drag && elt.isConnected) saveOrder();
});

document.addEventListener("shift-card", ({ detail: step }) => {
  const chosen = find("#hand :checked") || find("#hand :focus");
  const [slots, slot] = [slotsIn(main), chosen && chosen.closest(".slot")];
  const neighbour = slot && slots[slots.indexOf(slot) + step];
  if (!neighbour) return;
  if (slot.control) slot.control.checked = true;
  place(slot, neighbour, step > 0);
  chosen.focus();
});

// Dragging

function isOver(element, { clientX: x, clientY: y }, slack) {
  const { left, right, top, bottom } = box(element);
  return x > left - slack && x < right + slack && y > top - slack && y < bottom + slack;
}

// A card dropped squarely on another takes its place. One dropped to a side goes to that side.
function dropInHand(slot, { clientX: x, clientY: y }) {
  const ways = slotsIn(main).map((each) => {
    const { left, top, width, height } = box(each);
    const [across, down] = [(x - left) / width - 0.5, (y - top) / height - 0.5];
    return { each, across, distance: Math.abs(across) + 10 * Math.max(0, Math.abs(down) - 0.5) };
  });
  const { each: nearest, across } = ways.reduce((a, b) => (b.distance < a.distance ? b : a));
  const isEarlier = slotsIn(main).indexOf(slot) < slotsIn(main).indexOf(nearest);
  if (nearest !== slot) place(slot, nearest, Math.abs(across) > 0.25 ? across > 0 : isEarlier);
  // A finger that only wavered on its card meant to lift it.
  else if (slot.control) slot.control.checked = true;
}

function putBack(card) {
  card.classList.remove("dragged");
  card.style.transform = "";
}

main.addEventListener("pointerdown", ({ target, isPrimary, button, clientX: x, clientY: y }) => {
  const slot = isPrimary && button === 0 && target.closest(".play #hand .slot");
  wasDragged = false;
  if (slot) drag = { slot, card: slot.querySelector(".lift"), x, y };
});

document.addEventListener("pointermove", ({ isPrimary, clientX, clientY }) => {
  if (!drag || !isPrimary) return;
  const [dx, dy] = [clientX - drag.x, clientY - drag.y];
  if (!wasDragged && Math.hypot(dx, dy) < DRAG_AFTER_PX) return;
  wasDragged = true;
  drag.card.classList.add("dragged");
  drag.card.style.transform = `translate(${dx}px, ${dy}px)`;
});

function letGo(event) {
  if (!drag || !event.isPrimary) return;
  const { slot, card } = drag;
  const isDropped = wasDragged && event.type === "pointerup" && slot.isConnected;
  const wasUnsaved = isUnsaved();
  drag = null;
  if (isDropped && slot.control && isOver(find("#discard"), event, box(slot).width / 4)) {
    slot.control.checked = true;
    find("#discard").click(); // The card waits on the pile for the answer.
    return;
  }
  if (isDropped && isOver(find("#hand"), event, box(slot).width / 4)) dropInHand(slot, event);
  putBack(card);
  if (wasUnsaved) saveOrder(); // An answer that came during the drag was dropped.
}

document.addEventListener("pointerup", letGo);
document.addEventListener("pointercancel", letGo);
document.addEventListener(
  "htmx:afterRequest",
  () => drag || main.querySelectorAll(".dragged").forEach(putBack),
);

// The second tap. A tap sends mousedown too, even in a browser with no pointer events.

main.addEventListener("mousedown", ({ target }) => {
  wasLifted = target.matches("#hand :checked");
});

main.addEventListener("click", (event) => {
  const isSecond = wasLifted;
  wasLifted = false;
  if (!event.target.matches("#hand input") || !isSecond || wasDragged) return;
  if (document.documentElement.classList.contains("tap-discards")) find("#discard").click();
  else event.target.checked = false;
});
