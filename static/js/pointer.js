// Fingers and mice: dragging a card to the pile, and ignoring the second half of a double tap.

const DOUBLE_TAP_MS = 400;
const DRAG_AFTER_PX = 10;

const main = document.querySelector("#main");
let tapTimer;
let drag = null;

// By the second tap the answer may be in, with another move's button under the same finger.
document.addEventListener("click", ({ target, detail: clicks }) => {
  if (!clicks || !target.closest("#table button, .start button")) return;
  document.body.classList.add("just-tapped");
  clearTimeout(tapTimer);
  tapTimer = setTimeout(() => document.body.classList.remove("just-tapped"), DOUBLE_TAP_MS);
});

function isOverPile({ clientX: x, clientY: y }) {
  const { left, right, top, bottom, width } = main.querySelector("#discard").getBoundingClientRect();
  const slack = width / 4;
  return x > left - slack && x < right + slack && y > top - slack && y < bottom + slack;
}

function putBack(card) {
  card.classList.remove("dragged");
  card.style.transform = "";
}

main.addEventListener("pointerdown", ({ target, isPrimary, button, clientX: x, clientY: y }) => {
  if (!isPrimary || button !== 0 || !target.matches("#hand input")) return;
  // Lifting a card is a new intention, so a quick player's next tap counts.
  document.body.classList.remove("just-tapped");
  drag = { radio: target, card: target.nextElementSibling, x, y };
});

document.addEventListener("pointermove", ({ isPrimary, clientX, clientY }) => {
  if (!drag || !isPrimary) return;
  const [dx, dy] = [clientX - drag.x, clientY - drag.y];
  if (!drag.card.matches(".dragged") && Math.hypot(dx, dy) < DRAG_AFTER_PX) return;
  drag.radio.checked = true;
  drag.card.classList.add("dragged");
  drag.card.style.transform = `translate(${dx}px, ${dy}px)`;
});

function letGo(event) {
  if (!drag || !event.isPrimary) return;
  const { card } = drag;
  drag = null;
  if (event.type === "pointerup" && card.matches("#hand .dragged") && isOverPile(event)) {
    main.querySelector("#discard").click(); // The card waits on the pile for the answer.
  } else {
    putBack(card);
  }
}

document.addEventListener("pointerup", letGo);
document.addEventListener("pointercancel", letGo);
document.addEventListener("htmx:afterRequest", () => drag || main.querySelectorAll(".dragged").forEach(putBack));
