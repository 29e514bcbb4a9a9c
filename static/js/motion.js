// Animates the table. A played card starts to move before the server responds. After the response
// the DOM is already in its final state, and cards are animated from their old positions to it.

import { all, find, hasSetting, main, rectOf } from "./dom.js";
import { playSound, stopSounds } from "./sound.js";

const STEP_MS = 300;
const DURATION_FACTORS = { "motion-slow": 1.8, "motion-fast": 0.5, "motion-off": 0 };

let runningAnimations = [];
// The card whose move is awaiting the server's response, with the animated copy that is shown for
// it.
let pendingCard = null;
let requestSentAt = 0;

function stepMs() {
  if (!main.animate || matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  const setting = Object.keys(DURATION_FACTORS).find(hasSetting);
  return STEP_MS * (setting ? DURATION_FACTORS[setting] : 1);
}

// Building blocks. Every `start` and `length` is a time in steps, each of which lasts stepMs().

function animate(element, frames, start, length = 1, easing = "ease-out") {
  const step = stepMs();
  if (!step || !element) return null;
  const animation = element.animate(frames, {
    delay: start * step,
    duration: length * step,
    easing,
    fill: "backwards",
  });
  runningAnimations.push(animation);
  return animation;
}

export function finish() {
  for (const animation of runningAnimations.splice(0)) animation.finish();
  stopSounds();
}

const sound = (name, start) => playSound(name, (start * stepMs()) / 1000);

// Returns the CSS transform that makes an element in the rectangle `home` appear in `place`.
function transformBetween(home, place) {
  const dx = place.left + place.width / 2 - home.left - home.width / 2;
  const dy = place.top + place.height / 2 - home.top - home.height / 2;
  return `translate(${dx}px, ${dy}px) scale(${place.height / home.height})`;
}

const fadeIn = (element, start, length = 0.6) =>
  animate(element, { opacity: [0, 1] }, start, length);

// Returns the keyframes that move the card inside `holder` from the rectangle `place` to where it
// is. The whole holder moves, so that its input moves too, and it may be narrower than the card.
function framesFrom(place, holder) {
  const [own, card] = [rectOf(holder), rectOf(holder.querySelector(".card") || holder)];
  const centre = [card.left - own.left + card.width / 2, card.top - own.top + card.height / 2];
  const transformOrigin = `${centre[0]}px ${centre[1]}px`;
  return [transformBetween(card, place), "none"].map((transform) => ({
    transform,
    transformOrigin,
  }));
}

const slide = (holder, from) => animate(holder, framesFrom(from, holder), 0);

// Slides a card in after a delay. Until then it is scaled to nothing, so it cannot be seen or
// pressed.
function slideInLater(holder, from, start, length = 1) {
  const [first, last] = framesFrom(from, holder);
  const unseen = { ...first, transform: `${first.transform} scale(0)` };
  animate(holder, [unseen, { ...first, offset: 0.001 }, last], start, length);
}

function copyAt(card, place) {
  const copy = document.createElement("span");
  copy.className = "in-flight full-size";
  copy.setAttribute("aria-hidden", "true");
  copy.style.cssText = `left: ${place.left}px; top: ${place.top}px; --w: ${place.width}px`;
  copy.append(card.cloneNode(true));
  return main.appendChild(copy);
}

// Moves a copy of a card through the stops, each a [time in steps, rectangle], and then removes it.
function flyCopy(card, ...stops) {
  if (!stepMs()) return;
  const home = stops.map(([, place]) => place).reduce((a, b) => (b.width > a.width ? b : a));
  const copy = copyAt(card, home);
  const [[start], [end]] = [stops[0], stops[stops.length - 1]];
  const frames = stops.map(([step, place]) => ({
    offset: (step - start) / (end - start),
    transform: transformBetween(home, place),
    easing: "ease-out",
  }));
  copy.style.visibility = "hidden";
  animate(copy, frames, start, end - start, "linear").onfinish = () => copy.remove();
  animate(copy, { visibility: ["hidden", "visible"] }, start, end - start, "step-start");
}

// Before the response

function overTheHand() {
  const { left, top, width, height } = rectOf(all("#hand .card").pop());
  return { left: left + width / 5, top: top - height / 5, width };
}

// Starts to move the card that was drawn, taken or discarded, given the form fields of the request
// that has just been sent.
export function startMove({ action, card: code }) {
  finish();
  requestSentAt = performance.now();
  const mayKnock = find(`[value="${code}"][data-declares]`);
  const isThrown = action === "discard" || (action === "knock" && mayKnock);
  const pile = { draw: "#stock", take: "#discard" }[action];
  const card = find(`.table-play ${isThrown ? `#hand [data-card="${code}"]` : pile} .card`);
  if (card) sound("card", 0.5);
  if (!card || !(isThrown || stepMs())) return;
  const destination = isThrown ? () => rectOf(find("#discard .pile-place")) : overTheHand;
  const [from, slot] = [rectOf(card), card.closest(".slot")];
  pendingCard = { card, slot, destination, copy: copyAt(card, destination()) };
  if (slot) slot.classList.add("sent-off");
  slide(pendingCard.copy, from);
}

// After the screen is rotated or resized, moves the pending card to its destination's new position.
export function repositionPendingCard() {
  if (!pendingCard) return;
  pendingCard.copy.remove();
  pendingCard.copy = copyAt(pendingCard.card, pendingCard.destination());
}

// Returns the pending card to where it was, after its request failed or was rejected.
export function cancelMove() {
  if (!pendingCard) return;
  const { slot, copy } = pendingCard;
  pendingCard = null;
  if (slot) slot.classList.remove("sent-off");
  if (slot) slide(slot, rectOf(copy));
  copy.remove();
}

// After the response

// Returns the position of every card just before a redraw, for showChange() to animate from.
export function measureCards() {
  const placeOf = (card) =>
    rectOf(pendingCard && pendingCard.card === card ? pendingCard.copy : card);
  const cards = all("#table [data-card]").map((slot) => {
    const card = slot.querySelector(".card");
    const isHeld = Boolean(slot.closest("#hand"));
    return [slot.dataset.card, { card, place: placeOf(card), isHeld }];
  });
  const stock = find("#stock .card");
  return { cards: new Map(cards), stock: stock && placeOf(stock) };
}

// Returns how many more steps to wait before showing the computer's move. The pause is random, and
// is counted from the player's tap, so the server's thinking time reveals nothing about the
// computer's cards, unless that time is over about half a second.
function computerPause() {
  const waited = (performance.now() - requestSentAt) / (stepMs() || 1);
  return Math.max(0.2, 1.9 + Math.random() * 0.8 - waited);
}

function tableRects() {
  const backs = all("#opponent .card")
    .map(rectOf)
    .filter(({ width }) => width);
  const [stock, pile, emblem] = ["#stock .card", "#discard .pile-place", ".emblem"].map(
    (selector) => rectOf(find(selector)),
  );
  return { stock, pile, fan: backs[backs.length >> 1] || emblem };
}

// Animates the computer's turn, and returns the time, in steps, by which the player has seen all
// that matters, as showDeal(), showMove() and showResult() also do. `thrown` is the player's
// discard, and `covered` is the card that it covered.
function showComputerTurn(drawnAt, thrown, covered) {
  const { stock, pile, fan } = tableRects();
  const taken = find("[data-step=take] .card");
  const [heldAt, discardedAt] = [drawnAt + 1.2, drawnAt + 1.5 + Math.random() * 0.6];
  // The DOM has only the final top card, so copies of the earlier ones show until each is covered.
  if (covered) flyCopy(covered.card, [0, pile], [taken ? discardedAt + 0.8 : drawnAt, pile]);
  const landing = thrown
    ? [
        [0, thrown.place],
        [Math.min(0.8, drawnAt / 2), pile],
      ]
    : [[0, pile]];
  if (taken) flyCopy(taken, ...landing, [drawnAt, pile], [heldAt, fan]);
  else if (thrown) flyCopy(thrown.card, ...landing, [discardedAt + 1, pile]);
  if (find("[data-step=draw]")) flyCopy(find("#stock .card"), [drawnAt, stock], [heldAt, fan]);
  flyCopy(find("#discard .card"), [discardedAt, fan], [discardedAt + 1, pile]);
  fadeIn(find("#discard .slot"), discardedAt + 0.95, 0.05);
  animate(
    find(".emblem"),
    { transform: ["none", "rotate(-7deg)", "rotate(5deg)", "none"] },
    0,
    discardedAt,
  );
  fadeIn(find("[data-step]"), drawnAt);
  fadeIn(find("[data-step=discard]"), discardedAt);
  fadeIn(find("#sentence"), discardedAt + 0.5);
  sound("card", drawnAt);
  sound("card", discardedAt + 1);
  return discardedAt + 1;
}

function showDeal() {
  const [{ stock }, upcard] = [tableRects(), find("#discard .slot")];
  all("#hand .slot").forEach((slot, index) => slideInLater(slot, stock, index * 0.16));
  all("#opponent .card").forEach((card, index) => fadeIn(card, index * 0.16));
  all("#hand .meld").forEach((meld) => delayOutline(meld, 2.4));
  [0, 0.5, 1, 1.5].forEach((start) => sound("card", start));
  if (upcard && find("[data-step=discard]")) return showComputerTurn(3.2 + Math.random() * 0.8);
  if (upcard) slideInLater(upcard, stock, 1.7);
  return 2.7;
}

// Hides a meld's outline until `start`. All meld styles use --gold, so overriding it hides them
// all.
function delayOutline(meld, start) {
  const hidden = { "--gold": "transparent", backgroundColor: "transparent" };
  animate(meld, [hidden, hidden], 0, start);
}

// Slides each card in the hand from its old position. A card that was not visible before comes from
// the rectangle `elsewhere`.
function slideHeldCards(before, elsewhere) {
  for (const slot of all("#hand [data-card]:not(.dragged)")) {
    const earlier = before.cards.get(slot.dataset.card);
    const [from, to] = [earlier ? earlier.place : elsewhere, rectOf(slot.querySelector(".card"))];
    if (Math.hypot(from.left - to.left, from.top - to.top) > 1) slide(slot, from);
  }
}

function showMove(before) {
  slideHeldCards(before, before.stock);
  if (find("#table").dataset.phase !== "draw" || !find("[data-step=discard]")) return 0;
  const earlier = [...before.cards];
  const isGone = ([code, { isHeld }]) => isHeld && !find(`#hand [data-card="${code}"]`);
  const [, thrown] = earlier.find(isGone) || [];
  const [, covered] = earlier.find(([, { isHeld }]) => !isHeld) || [];
  // After a pass the player has discarded nothing, so no card was covered.
  return showComputerTurn(computerPause(), thrown, thrown && covered);
}

// The showdown: the knock, the computer's cards turning over, the lay-offs, and the points counting
// up. Each stage takes the time at which to start, and the first three return the time for the
// next.

function showKnock(start) {
  const call = find(".knock-call");
  if (!call) return start;
  const [home, middle] = [rectOf(call), rectOf(find("#result"))];
  const frameOfHeight = (size) => ({
    transform: transformBetween(home, {
      ...middle.toJSON(),
      top: middle.top + middle.height / 2 - size / 2,
      height: size,
    }),
  });
  const size = Math.min(home.height * 4, (middle.width * 0.7 * home.height) / home.width);
  const pulses = [1.5, 1, 1.15, 1, 1, 1].map((scale) => frameOfHeight(size * scale));
  animate(call, [...pulses, { transform: "none" }], start, 2.6, "linear");
  fadeIn(call, start, 0.2);
  sound("knock", start + 0.4);
  return start + 2.2;
}

function turnOver(start) {
  const slots = all("#opponent [data-card]");
  slots.forEach((slot, index) => {
    const back = slot.appendChild(find("#stock .card").cloneNode());
    const turn = start + index * 0.17;
    [...slot.children].forEach((card) =>
      animate(card, { transform: ["none", "scaleX(0)", "none"] }, turn, 0.9, "linear"),
    );
    back.style.opacity = 0;
    animate(back, { opacity: [1, 1] }, 0, turn + 0.45).onfinish = () => back.remove();
  });
  all("#opponent .meld").forEach((meld) => delayOutline(meld, start + 2.4));
  sound("card", start + 0.5);
  return start + 2.5;
}

function layOff(start) {
  const [copies, own] = [all(".added-card .card"), all(".laid-off .card")];
  const labelOf = (card) => card.getAttribute("aria-label");
  const interval = Math.min(0.5, 1.2 / copies.length);
  copies.forEach((copy, index) => {
    const original = own.find((card) => labelOf(card) === labelOf(copy));
    slideInLater(copy.parentNode, rectOf(original), start + index * interval, 1.2);
    if (copy.closest("#hand")) delayOutline(copy.closest(".meld"), start + 1);
    animate(
      original,
      { backgroundColor: ["var(--card)", getComputedStyle(original).backgroundColor] },
      start + index * interval,
    );
  });
  fadeIn(find(".lay-offs .tag"), start);
  return copies.length ? start + 1 + copies.length * interval : start;
}

function countUp(total, start, length) {
  const clock = animate(total, { transform: ["scale(0.8)", "none"] }, start, length, "linear");
  if (!clock) return;
  const tick = () => {
    const { progress } = clock.effect.getComputedTiming();
    if (progress === null) return delete total.dataset.counted;
    total.dataset.counted = Math.floor(progress * total.textContent);
    return requestAnimationFrame(tick);
  };
  tick();
}

// Throws suit symbols from behind the result, when the player has gone gin or won a game.
function throwConfetti(start) {
  const { left, top, width } = rectOf(find("#result"));
  for (let index = 0; index < 20; index++) {
    const piece = main.appendChild(document.querySelector(".site-brand svg").cloneNode(true));
    piece.firstChild.setAttribute("href", `#${"CDHS"[index % 4]}`);
    piece.setAttribute("class", "result-confetti");
    piece.style.cssText = `left: ${left + width / 2}px; top: ${top}px`;
    const [dx, rise, spin] = [
      (index / 19 - 0.5) * width,
      60 + Math.random() * 130,
      Math.random() * 360 - 180,
    ];
    const pose = (share, y) => `translate(${dx * share}px, ${y}px) rotate(${spin * share}deg)`;
    const frames = {
      transform: [pose(0, 0), pose(0.7, -rise), pose(0.85, 15 - rise), pose(0.9, 70 - rise)],
      opacity: [0, 1, 1, 0],
    };
    animate(piece, frames, start, 4).onfinish = () => piece.remove();
  }
}

function showResult(before) {
  const { victor, celebrate: isCelebrated } = find("#result").dataset;
  const verdictSound = victor === "you" ? "win" : "end";
  if (!stepMs()) {
    sound(verdictSound, 0);
    return 0;
  }
  const layOffEnd = layOff(
    turnOver(showKnock(find(".their-side .knock-call") ? computerPause() : 0)),
  );
  slideHeldCards(before, before.stock || rectOf(find("#result")));
  all(".side-total").forEach((deadwood) => fadeIn(deadwood, layOffEnd - 0.5));
  fadeIn(find("#result"), layOffEnd);
  all(".score-sum > *").forEach((part, index) => fadeIn(part, layOffEnd + index * 0.15));
  countUp(find(".score-sum > :last-child b"), layOffEnd + 0.6, 2.2);
  all("#score, .result-laurel").forEach((part) => fadeIn(part, layOffEnd + 2.2));
  if (isCelebrated !== undefined) throwConfetti(layOffEnd);
  sound(verdictSound, layOffEnd + 0.5);
  return layOffEnd + 2.8;
}

// Animates the change from `before`, the result of measureCards(), to the redrawn table. Returns
// for how many milliseconds something that the player needs to see will still be hidden.
export function showChange(before, { isNewDeal, isNewTurn }) {
  pendingCard = null;
  runningAnimations = [];
  if (find("#table #result")) return isNewTurn ? showResult(before) * stepMs() : 0;
  if (!find(".table-play")) return 0;
  if (isNewDeal) return showDeal() * stepMs();
  if (isNewTurn) return showMove(before) * stepMs();
  slideHeldCards(before, tableRects().pile);
  return 0;
}
