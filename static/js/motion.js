// Moves the cards. A played card sets off before the server has answered. After the answer the page
// is in its final state, while the cards travel from their old places to their new ones.

import { all, box, find, hasSetting, main } from "./dom.js";
import { hush, playSound } from "./sound.js";

const STEP_MS = 300;
const PACES = { "motion-slow": 1.8, "motion-fast": 0.5, "motion-off": 0 };

let running = [];
// The card that is on its way while the server is asked, with the copy that stands in for it.
let played = null;
let askedAt = 0;

function stepTime() {
  if (!main.animate || matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  const setting = Object.keys(PACES).find(hasSetting);
  return STEP_MS * (setting ? PACES[setting] : 1);
}

// The parts. Every `start` and `length` is measured in steps of stepTime().

function animate(element, frames, start, length = 1, easing = "ease-out") {
  const step = stepTime();
  if (!step || !element) return null;
  const animation = element.animate(frames, {
    delay: start * step,
    duration: length * step,
    easing,
    fill: "backwards",
  });
  running.push(animation);
  return animation;
}

export function finish() {
  for (const animation of running.splice(0)) animation.finish();
  hush();
}

const sound = (name, start) => playSound(name, (start * stepTime()) / 1000);

// The transform that makes something lying at `home` appear at `place`.
function shift(home, place) {
  const dx = place.left + place.width / 2 - home.left - home.width / 2;
  const dy = place.top + place.height / 2 - home.top - home.height / 2;
  return `translate(${dx}px, ${dy}px) scale(${place.height / home.height})`;
}

const appear = (element, start, length = 0.6) =>
  animate(element, { opacity: [0, 1] }, start, length);

// The frames that bring the card in `holder` from `place`. The whole holder moves, with whatever
// takes the card's presses, and it may be narrower than the card.
function framesFrom(place, holder) {
  const [own, card] = [box(holder), box(holder.querySelector(".card") || holder)];
  const centre = [card.left - own.left + card.width / 2, card.top - own.top + card.height / 2];
  const transformOrigin = `${centre[0]}px ${centre[1]}px`;
  return [shift(card, place), "none"].map((transform) => ({ transform, transformOrigin }));
}

const slide = (holder, from) => animate(holder, framesFrom(from, holder), 0);

// Slides a card that has no size until it sets off, so that it can be neither seen nor pressed.
function arrive(holder, from, start, length = 1) {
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

// Moves a copy of a card through the stops, each a [step, place], and then removes the copy.
function fly(card, ...stops) {
  if (!stepTime()) return;
  const home = stops.map(([, place]) => place).reduce((a, b) => (b.width > a.width ? b : a));
  const copy = copyAt(card, home);
  const [[start], [end]] = [stops[0], stops[stops.length - 1]];
  const frames = stops.map(([step, place]) => ({
    offset: (step - start) / (end - start),
    transform: shift(home, place),
    easing: "ease-out",
  }));
  copy.style.visibility = "hidden";
  animate(copy, frames, start, end - start, "linear").onfinish = () => copy.remove();
  animate(copy, { visibility: ["hidden", "visible"] }, start, end - start, "step-start");
}

// Before the answer

function overTheHand() {
  const { left, top, width, height } = box(all("#hand .card").pop());
  return { left: left + width / 5, top: top - height / 5, width };
}

// `fields` are those of the request that has just been sent.
export function sendOff({ action, card: code }) {
  finish();
  askedAt = performance.now();
  const mayKnock = find(`[value="${code}"][data-declares]`);
  const isThrown = action === "discard" || (action === "knock" && mayKnock);
  const pile = { draw: "#stock", take: "#discard" }[action];
  const card = find(`.table-play ${isThrown ? `#hand [data-card="${code}"]` : pile} .card`);
  if (card) sound("card", 0.5);
  if (!card || !(isThrown || stepTime())) return;
  const destination = isThrown ? () => box(find("#discard .pile-place")) : overTheHand;
  const [from, slot] = [box(card), card.closest(".slot")];
  played = { card, slot, destination, copy: copyAt(card, destination()) };
  if (slot) slot.classList.add("sent-off");
  slide(played.copy, from);
}

// The screen has been turned, and the card that waits for the answer must lie where it belongs.
export function followLayout() {
  if (!played) return;
  played.copy.remove();
  played.copy = copyAt(played.card, played.destination());
}

// The answer did not come, so the card goes back.
export function takeBack() {
  if (!played) return;
  const { slot, copy } = played;
  played = null;
  if (slot) slot.classList.remove("sent-off");
  if (slot) slide(slot, box(copy));
  copy.remove();
}

// After the answer

// Where every card lies, for showChange() to move them from once the table has been redrawn.
export function survey() {
  const placeOf = (card) => box(played && played.card === card ? played.copy : card);
  const cards = all("#table [data-card]").map((slot) => {
    const card = slot.querySelector(".card");
    const isHeld = Boolean(slot.closest("#hand"));
    return [slot.dataset.card, { card, place: placeOf(card), isHeld }];
  });
  const stock = find("#stock .card");
  return { cards: new Map(cards), stock: stock && placeOf(stock) };
}

// The computer's pause is drawn by lot and counted from the player's tap. The time that the server
// took is part of it, so the pause tells nothing of the computer's cards.
function pause() {
  const waited = (performance.now() - askedAt) / (stepTime() || 1);
  return Math.max(0.2, 1.9 + Math.random() * 0.8 - waited);
}

function places() {
  const backs = all("#opponent .card")
    .map(box)
    .filter(({ width }) => width);
  const [stock, pile, emblem] = ["#stock .card", "#discard .pile-place", ".emblem"].map(
    (selector) => box(find(selector)),
  );
  return { stock, pile, fan: backs[backs.length >> 1] || emblem };
}

// This and the other show functions return the step at which the player has seen all that matters.
function showComputerTurn(drawn, thrown, covered) {
  const { stock, pile, fan } = places();
  const taken = find("[data-step=take] .card");
  const [held, discarded] = [drawn + 1.2, drawn + 1.5 + Math.random() * 0.6];
  // Each card on the pile stays in sight until it is covered.
  if (covered) fly(covered.card, [0, pile], [taken ? discarded + 0.8 : drawn, pile]);
  const landing = thrown
    ? [
        [0, thrown.place],
        [Math.min(0.8, drawn / 2), pile],
      ]
    : [[0, pile]];
  if (taken) fly(taken, ...landing, [drawn, pile], [held, fan]);
  else if (thrown) fly(thrown.card, ...landing, [discarded + 1, pile]);
  if (find("[data-step=draw]")) fly(find("#stock .card"), [drawn, stock], [held, fan]);
  fly(find("#discard .card"), [discarded, fan], [discarded + 1, pile]);
  appear(find("#discard .slot"), discarded + 0.95, 0.05);
  animate(
    find(".emblem"),
    { transform: ["none", "rotate(-7deg)", "rotate(5deg)", "none"] },
    0,
    discarded,
  );
  appear(find("[data-step]"), drawn);
  appear(find("[data-step=discard]"), discarded);
  appear(find("#sentence"), discarded + 0.5);
  sound("card", drawn);
  sound("card", discarded + 1);
  return discarded + 1;
}

function showDeal() {
  const [{ stock }, upcard] = [places(), find("#discard .slot")];
  all("#hand .slot").forEach((slot, index) => arrive(slot, stock, index * 0.16));
  all("#opponent .card").forEach((card, index) => appear(card, index * 0.16));
  all("#hand .meld").forEach((meld) => outline(meld, 2.4));
  [0, 0.5, 1, 1.5].forEach((start) => sound("card", start));
  if (upcard && find("[data-step=discard]")) return showComputerTurn(3.2 + Math.random() * 0.8);
  if (upcard) arrive(upcard, stock, 1.7);
  return 2.7;
}

// The styles draw a meld in --gold, so that one colour hides it wherever it lies.
function outline(meld, start) {
  const hidden = { "--gold": "transparent", backgroundColor: "transparent" };
  animate(meld, [hidden, hidden], 0, start);
}

// Slides each held card from where it lay. One that was not in sight comes from `elsewhere`.
function regroup(before, elsewhere) {
  for (const slot of all("#hand [data-card]:not(.dragged)")) {
    const earlier = before.cards.get(slot.dataset.card);
    const [from, to] = [earlier ? earlier.place : elsewhere, box(slot.querySelector(".card"))];
    if (Math.hypot(from.left - to.left, from.top - to.top) > 1) slide(slot, from);
  }
}

function showMove(before) {
  regroup(before, before.stock);
  if (find("#table").dataset.phase !== "draw" || !find("[data-step=discard]")) return 0;
  const earlier = [...before.cards];
  const isGone = ([code, { isHeld }]) => isHeld && !find(`#hand [data-card="${code}"]`);
  const [, thrown] = earlier.find(isGone) || [];
  const [, covered] = earlier.find(([, { isHeld }]) => !isHeld) || [];
  // After a pass, the card that the computer takes is the one that was face up.
  return showComputerTurn(pause(), thrown, thrown && covered);
}

// The showdown: the knock, the cards turning, the lay-offs sliding, and the points counting.

function showKnock(start) {
  const call = find(".knock-call");
  if (!call) return start;
  const [home, middle] = [box(call), box(find("#result"))];
  const at = (size) => ({
    transform: shift(home, {
      ...middle.toJSON(),
      top: middle.top + middle.height / 2 - size / 2,
      height: size,
    }),
  });
  const size = Math.min(home.height * 4, (middle.width * 0.7 * home.height) / home.width);
  const raps = [1.5, 1, 1.15, 1, 1, 1].map((swell) => at(size * swell));
  animate(call, [...raps, { transform: "none" }], start, 2.6, "linear");
  appear(call, start, 0.2);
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
  all("#opponent .meld").forEach((meld) => outline(meld, start + 2.4));
  sound("card", start + 0.5);
  return start + 2.5;
}

function layOff(start) {
  const [copies, own] = [all(".added-card .card"), all(".laid-off .card")];
  const named = (card) => card.getAttribute("aria-label");
  const apart = Math.min(0.5, 1.2 / copies.length);
  copies.forEach((copy, index) => {
    const original = own.find((card) => named(card) === named(copy));
    arrive(copy.parentNode, box(original), start + index * apart, 1.2);
    if (copy.closest("#hand")) outline(copy.closest(".meld"), start + 1);
    animate(
      original,
      { backgroundColor: ["var(--card)", getComputedStyle(original).backgroundColor] },
      start + index * apart,
    );
  });
  appear(find(".lay-offs .tag"), start);
  return copies.length ? start + 1 + copies.length * apart : start;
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

// The suits burst from behind the player's gin, or a game that they have won.
function celebrate(start) {
  const { left, top, width } = box(find("#result"));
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
    const at = (share, y) => `translate(${dx * share}px, ${y}px) rotate(${spin * share}deg)`;
    const frames = {
      transform: [at(0, 0), at(0.7, -rise), at(0.85, 15 - rise), at(0.9, 70 - rise)],
      opacity: [0, 1, 1, 0],
    };
    animate(piece, frames, start, 4).onfinish = () => piece.remove();
  }
}

function showResult(before) {
  const { victor, celebrate: isCelebrated } = find("#result").dataset;
  const verdictSound = victor === "you" ? "win" : "end";
  if (!stepTime()) {
    sound(verdictSound, 0);
    return 0;
  }
  const laid = layOff(turnOver(showKnock(find(".their-side .knock-call") ? pause() : 0)));
  regroup(before, before.stock || box(find("#result")));
  all(".side-total").forEach((deadwood) => appear(deadwood, laid - 0.5));
  appear(find("#result"), laid);
  all(".score-sum > *").forEach((part, index) => appear(part, laid + index * 0.15));
  countUp(find(".score-sum > :last-child b"), laid + 0.6, 2.2);
  all("#score, .result-laurel").forEach((part) => appear(part, laid + 2.2));
  if (isCelebrated !== undefined) celebrate(laid);
  sound(verdictSound, laid + 0.5);
  return laid + 2.8;
}

// Starts the motion from the surveyed table to the new one. Returns the milliseconds for which
// something that the player needs to see is still hidden.
export function showChange(before, { isNewDeal, isNewTurn }) {
  played = null;
  running = [];
  if (find("#table #result")) return isNewTurn ? showResult(before) * stepTime() : 0;
  if (!find(".table-play")) return 0;
  if (isNewDeal) return showDeal() * stepTime();
  if (isNewTurn) return showMove(before) * stepTime();
  regroup(before, places().pile);
  return 0;
}
