// The analysis board: the arrow keys and the graph step through a hand, and a tap moves a card
// without a trip to the server. Every link and button does the same with no script.

import { onRequest } from "./connection.js";
import { all, find, main } from "./dom.js";

const STEP_KEYS = { ArrowLeft: "#earlier", ArrowRight: "#later", Home: "#first", End: "#last" };
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

// Stepping

const folds = {};

document.addEventListener("keydown", (event) => {
  const isChord = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  const link = STEP_KEYS[event.key] && find(STEP_KEYS[event.key]);
  if (
    !link ||
    isChord ||
    event.target.matches("select, input, textarea") ||
    document.querySelector("dialog[open]")
  )
    return;
  event.preventDefault();
  link.click();
});

main.addEventListener("click", ({ target, clientX }) => {
  if (!target.closest("#graph > svg")) return;
  const { left, width } = find("#graph .ground").getBoundingClientRect();
  const steps = all(".move-list a").slice(0, -1);
  // A mark stands at the end of its move, so the nearest end is chosen.
  const number = Math.round(((clientX - left) / width) * steps.length);
  steps[Math.max(1, Math.min(steps.length, number)) - 1].click();
});

function showCurrentMove() {
  const [list, current] = [find(".move-list ol"), find("[aria-current=step]")];
  if (current) list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}

main.addEventListener("toggle", ({ target }) => (folds[target.id] = target.open), true);

// One step is fetched at a time. Presses meanwhile add up, and the step that they reach comes next.
let isFetching = false;
let wanted = { step: 0, togglesTruth: false };

const shownStep = () => Number(find("[data-shows]").dataset.shows);

function noteWanted(link) {
  const { to, by } = link.dataset;
  const steps = all("[data-to]").map((each) => Number(each.dataset.to));
  const step = by ? wanted.step + Number(by) : Number(to);
  if (link.id === "truth") wanted.togglesTruth = !wanted.togglesTruth;
  else wanted.step = Math.max(Math.min(...steps), Math.min(Math.max(...steps), step));
}

main.addEventListener(
  "click",
  (event) => {
    const link = isFetching && event.target.closest("[data-to], [data-by]");
    if (!link) return;
    event.preventDefault();
    event.stopPropagation();
    noteWanted(link);
  },
  true,
);

onRequest(({ source, xhr }) => {
  if (!source.matches("[data-to]")) return;
  isFetching = true;
  wanted.step = Number(source.dataset.to);
  if (source.id === "truth") wanted.togglesTruth = false;
  xhr.addEventListener("loadend", () => {
    isFetching = false;
    if (source.isConnected)
      wanted = { step: shownStep(), togglesTruth: false }; // It failed.
    else if (wanted.step !== shownStep()) find(`[data-to="${wanted.step}"]`).click();
    else if (wanted.togglesTruth && find("#truth")) find("#truth").click();
    else wanted.togglesTruth = false;
  });
});

main.addEventListener("htmx:afterSettle", ({ detail }) => {
  for (const fold of all("details[id]")) if (fold.id in folds) fold.open = folds[fold.id];
  showCurrentMove();
  // On a phone the list lies far below the cards.
  const isOutOfSight =
    find(".board-felt") && find(".board-felt").getBoundingClientRect().bottom < 0;
  if (isOutOfSight && detail.requestConfig.elt.id.startsWith("step-")) window.scrollTo(0, 0);
});

showCurrentMove();

// Setting up

const setup = find("#setup");
const brushes = all("[name=to]");
const boxOf = (place) => setup.elements[place];
const symbolOf = ({ value: [rank, suit] }) => rank.replace("T", "10") + SUITS[suit];

function moveCard(button, place) {
  const symbol = symbolOf(button);
  for (const brush of brushes) {
    const symbols = boxOf(brush.value)
      .value.split(/\s+/)
      .filter((word) => word && word !== symbol);
    if (brush.value === place) {
      symbols.push(symbol);
      button.querySelector(".tag").textContent = brush.dataset.word;
    }
    boxOf(brush.value).value = boxOf(brush.value).defaultValue = symbols.join(" ");
    brush.parentNode.querySelector("b").textContent = symbols.length;
  }
  if (!place) button.querySelector(".tag").textContent = "";
  button.dataset.place = place;
}

// Then a reload, Back or another language finds the cards as they were left.
function keepInTheAddress() {
  const fields = [...new FormData(setup)].filter(([, value]) => value);
  history.replaceState(history.state, "", `?edit=1&${new URLSearchParams(fields)}`);
}

if (setup) {
  setup.addEventListener("click", (event) => {
    const button = event.target.closest("[name=tap]");
    // Only the server can read what was typed.
    const isTyped = (box) => box.value !== box.defaultValue || box.hasAttribute("aria-invalid");
    if (!button || brushes.some((brush) => isTyped(boxOf(brush.value)))) return;
    event.preventDefault();
    const place = setup.elements.to.value;
    const wasThere = button.dataset.place === place;
    if (place === "top") all("[data-place=top]").forEach((old) => moveCard(old, ""));
    moveCard(button, wasThere ? "" : place);
    keepInTheAddress();
  });
  setup.addEventListener("submit", keepInTheAddress);
}
