// The analysis board. The arrow keys and clicks on the graph step through a hand, and in the set-up
// form a tap moves a card without a request. The links and buttons also work without JavaScript.

import { onRequest } from "./connection.js";
import { all, find, main } from "./dom.js";

const STEP_KEYS = { ArrowLeft: "#earlier", ArrowRight: "#later", Home: "#first", End: "#last" };
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

// Stepping through a hand

const isOpenById = {};

document.addEventListener("keydown", (event) => {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  const link = STEP_KEYS[event.key] && find(STEP_KEYS[event.key]);
  if (
    !link ||
    hasModifier ||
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
  // The graph marks each move at its end, so choose the move whose end is nearest to the click.
  const number = Math.round(((clientX - left) / width) * steps.length);
  steps[Math.max(1, Math.min(steps.length, number)) - 1].click();
});

function showCurrentMove() {
  const [list, current] = [find(".move-list ol"), find("[aria-current=step]")];
  if (current) list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
}

main.addEventListener("toggle", ({ target }) => (isOpenById[target.id] = target.open), true);

// Only one step is fetched at a time. Clicks that arrive during a fetch are added up in `queued`,
// and the step that they lead to is fetched next.
let isFetching = false;
let queued = { step: 0, togglesTruth: false };

const shownStep = () => Number(find("[data-shows]").dataset.shows);

function queueClick(link) {
  const { to, by } = link.dataset;
  const steps = all("[data-to]").map((stepLink) => Number(stepLink.dataset.to));
  const step = by ? queued.step + Number(by) : Number(to);
  if (link.id === "truth") queued.togglesTruth = !queued.togglesTruth;
  else queued.step = Math.max(Math.min(...steps), Math.min(Math.max(...steps), step));
}

main.addEventListener(
  "click",
  (event) => {
    const link = isFetching && event.target.closest("[data-to], [data-by]");
    if (!link) return;
    event.preventDefault();
    event.stopPropagation();
    queueClick(link);
  },
  true,
);

onRequest(({ source, xhr }) => {
  if (!source.matches("[data-to]")) return;
  isFetching = true;
  queued.step = Number(source.dataset.to);
  if (source.id === "truth") queued.togglesTruth = false;
  xhr.addEventListener("loadend", () => {
    isFetching = false;
    if (source.isConnected)
      queued = { step: shownStep(), togglesTruth: false }; // The request failed.
    else if (queued.step !== shownStep()) find(`[data-to="${queued.step}"]`).click();
    else if (queued.togglesTruth && find("#truth")) find("#truth").click();
    else queued.togglesTruth = false;
  });
});

main.addEventListener("htmx:afterSettle", ({ detail }) => {
  for (const details of all("details[id]"))
    if (details.id in isOpenById) details.open = isOpenById[details.id];
  showCurrentMove();
  // On a phone the move list is far below the cards, so scroll back up after a move is chosen.
  const isOutOfSight =
    find(".board-felt") && find(".board-felt").getBoundingClientRect().bottom < 0;
  if (isOutOfSight && detail.requestConfig.elt.id.startsWith("step-")) window.scrollTo(0, 0);
});

showCurrentMove();

// Setting up a position. A card's place is "hand", "top", "gone" or "taken", or "" for none.

const setup = find("#setup");
const placeRadios = all("[name=to]");
const fieldFor = (place) => setup.elements[place];
const symbolOf = ({ value: [rank, suit] }) => rank.replace("T", "10") + SUITS[suit];

function moveCard(button, place) {
  const symbol = symbolOf(button);
  for (const radio of placeRadios) {
    const symbols = fieldFor(radio.value)
      .value.split(/\s+/)
      .filter((word) => word && word !== symbol);
    if (radio.value === place) {
      symbols.push(symbol);
      button.querySelector(".tag").textContent = radio.dataset.word;
    }
    fieldFor(radio.value).value = fieldFor(radio.value).defaultValue = symbols.join(" ");
    radio.parentNode.querySelector("b").textContent = symbols.length;
  }
  if (!place) button.querySelector(".tag").textContent = "";
  button.dataset.place = place;
}

// Saves the form in the URL, so that it survives a reload, Back or a change of language.
function saveFormInUrl() {
  const fields = [...new FormData(setup)].filter(([, value]) => value);
  history.replaceState(history.state, "", `?edit=1&${new URLSearchParams(fields)}`);
}

if (setup) {
  setup.addEventListener("click", (event) => {
    const button = event.target.closest("[name=tap]");
    // Only the server can parse typed cards, so if a field was edited by hand, let the form submit.
    const wasEdited = (field) =>
      field.value !== field.defaultValue || field.hasAttribute("aria-invalid");
    if (!button || placeRadios.some((radio) => wasEdited(fieldFor(radio.value)))) return;
    event.preventDefault();
    const place = setup.elements.to.value;
    const wasThere = button.dataset.place === place;
    if (place === "top") all("[data-place=top]").forEach((old) => moveCard(old, ""));
    moveCard(button, wasThere ? "" : place);
    saveFormInUrl();
  });
  setup.addEventListener("submit", saveFormInUrl);
}
