// The keyboard. A letter presses whichever control names it in aria-keyshortcuts,
// so a key works only while its move is on the page.

const DOUBLE_PRESS_MS = 600;

const words = document.querySelector("#words").dataset;

let last = {};

const radios = () => [...document.querySelectorAll("#hand input")];
const lifted = () => document.querySelector("#hand :checked");

function lift(radio) {
  radio.checked = true;
  radio.focus();
}

// Browsers differ on whether arrows wrap around a radio group, so it is done here.
function liftNeighbour(step) {
  const cards = radios();
  const from = cards.indexOf(lifted());
  const end = cards[step > 0 ? 0 : cards.length - 1];
  const start = cards.includes(document.activeElement) ? document.activeElement : end;
  lift(from < 0 ? start : cards[(from + step + cards.length) % cards.length]);
}

// Before the draw no card can be played, so the arrows only walk along the hand, to read it or arrange it.
function focusNeighbour(step) {
  const cards = [...document.querySelectorAll(".play #hand .card")];
  const from = cards.indexOf(document.activeElement);
  const card = cards[(Math.max(from, step > 0 ? -1 : 0) + step + cards.length) % cards.length];
  card.tabIndex = -1;
  card.focus();
}

function readHand() {
  const name = (slot) => slot.querySelector(".card").getAttribute("aria-label");
  const melds = [...document.querySelectorAll("#hand [data-meld]")].map((meld) =>
    meld.getAttribute("aria-label"),
  );
  const loose = [...document.querySelectorAll("#hand [data-card]:not([data-meld] *)")].map(name);
  const deadwood = document.querySelector("#deadwood").textContent;
  const sentences = [
    ...melds.map((meld) => `${meld}.`),
    loose.length ? words.loose.replace("{cards}", loose.join(", ")) : words.noneLoose,
    deadwood && `${deadwood}.`,
  ];
  document.dispatchEvent(new CustomEvent("announce", { detail: sentences.join(" ") }));
}

function press(letter) {
  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const named = controls.filter((each) => each.getAttribute("aria-keyshortcuts") === letter);
  // A control that a small screen has no room for keeps its key.
  const control = named.find((each) => each.offsetParent) || named[0];
  return control && (() => control.click());
}

function actionFor({ key, target, shiftKey }) {
  const step = document.querySelector(".play") && { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && shiftKey)
    return () => document.dispatchEvent(new CustomEvent("shift-card", { detail: step }));
  if (step) return () => (radios().length ? liftNeighbour(step) : focusNeighbour(step));
  if (key === "Escape" && lifted()) return () => (lifted().checked = false);
  if (key === "Escape" && target.matches("#hand .card"))
    return () => document.querySelector("#hand").focus();
  if (key === "Enter" && radios().includes(target)) {
    return target.checked ? () => document.querySelector("#discard").click() : () => lift(target);
  }
  if (key.length !== 1 || document.documentElement.classList.contains("no-letter-keys"))
    return null;
  if (key.toUpperCase() === "H" && document.querySelector("#hand")) return readHand;
  return press(key.toUpperCase());
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input[type=number], input[type=text]");
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (!event.key || isTyping || isChord || document.querySelector("dialog[open]")) return;

  // Holding a key down must not play several moves, and pressing it twice must not skip the result.
  const isHeld = event.repeat && !event.key.startsWith("Arrow");
  const isDouble =
    event.target.id === "next" &&
    event.key === last.key &&
    event.timeStamp - last.timeStamp < DOUBLE_PRESS_MS;
  last = event;
  const action = actionFor(event);
  if (action || ((isHeld || isDouble) && ["Enter", " "].includes(event.key)))
    event.preventDefault();
  if (action && !isHeld) action();
});
