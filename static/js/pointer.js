// Ignores the second half of a double tap.

const DOUBLE_TAP_MS = 600;

const main = document.querySelector("#main");
let tap = null;

document.addEventListener("click", ({ target, detail: clicks, clientX: x, clientY: y }) => {
  if (clicks && target.closest("button, [hx-get]")) tap = { x, y };
});

// The answer can arrive between the two taps and put another button or a dialog under the finger.
// That button or dialog ignores taps for a moment.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (!tap) return;
  const under = target === main && document.elementFromPoint(tap.x, tap.y);
  const guarded =
    target.id === "dialog-body"
      ? target.closest("dialog")
      : under && under.closest("#table button");
  tap = null;
  if (!guarded) return;
  guarded.classList.add("just-tapped");
  setTimeout(() => guarded.classList.remove("just-tapped"), DOUBLE_TAP_MS);
});

// A player who lifts a card is not double-tapping, so the next tap counts at once.
main.addEventListener("pointerdown", ({ target }) => {
  if (target.matches("#hand input"))
    main.querySelectorAll(".just-tapped").forEach((each) => each.classList.remove("just-tapped"));
});
