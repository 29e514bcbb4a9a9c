// Moves the cards. A played card sets off before the server has answered. After the answer the page
// is in its final state, and takes input, while the cards travel from their old places to their new ones.

const STEP_MS = 300;
const PACES = { "motion-slow": 1.8, "motion-fast": 0.5, "motion-off": 0 };

const main = document.querySelector("#main");
const find = (selector) => main.querySelector(selector);
const all = (selector) => [...main.querySelectorAll(selector)];
const box = (element) => element.getBoundingClientRect();

let before = null;
let running = [];
// The card that is on its way while the server is asked: the card itself, and the copy that stands in for it.
let played = null;
let askedAt = 0;

function stepTime() {
  if (!main.animate || matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  const setting = Object.keys(PACES).find((name) =>
    document.documentElement.classList.contains(name),
  );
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

function skip() {
  running.splice(0).forEach((animation) => animation.finish());
  document.dispatchEvent(new Event("hush"));
}

function sound(name, start) {
  document.dispatchEvent(
    new CustomEvent("sound", { detail: { name, delay: (start * stepTime()) / 1000 } }),
  );
}

// The transform that makes something lying at `home` appear at `place`.
function shift(home, place) {
  const dx = place.left + place.width / 2 - home.left - home.width / 2;
  const dy = place.top + place.height / 2 - home.top - home.height / 2;
  return `translate(${dx}px, ${dy}px) scale(${place.height / home.height})`;
}

const appear = (element, start, length = 0.6) =>
  animate(element, { opacity: [0, 1] }, start, length);
const slide = (card, from, start = 0, length = 1) =>
  animate(card, { transform: [shift(box(card), from), "none"] }, start, length);

// Slides a card that stays invisible until it starts to move.
function arrive(card, from, start, length = 1) {
  slide(card, from, start, length);
  appear(card, start, 0.15);
}

function copyAt(card, place, parent) {
  const copy = document.createElement("span");
  copy.className = "in-flight full-size";
  copy.setAttribute("aria-hidden", "true");
  copy.style.cssText = `left: ${place.left}px; top: ${place.top}px; --w: ${place.width}px`;
  copy.append(card.cloneNode(true));
  copy.firstChild.style.visibility = "";
  return parent.appendChild(copy);
}

// Moves a copy of a card through the stops, each a [step, place], and then removes the copy.
function fly(card, ...stops) {
  if (!stepTime()) return;
  const home = stops.map(([, place]) => place).reduce((a, b) => (b.width > a.width ? b : a));
  const copy = copyAt(card, home, main);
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

function play({ action, card: code }) {
  const isThrown =
    action === "discard" || (action === "knock" && find(`[value="${code}"][data-declares]`));
  const card = find(
    isThrown
      ? `#hand [data-card="${code}"] .card`
      : { draw: "#stock .card", take: "#discard .card" }[action] || null,
  );
  if (card) sound("card", 0.5);
  if (!card || !(isThrown || stepTime())) return;
  const [from, last] = [box(card), box(all("#hand .card").pop())];
  const overTheHand = {
    left: last.left + last.width / 5,
    top: last.top - last.height / 5,
    width: last.width,
  };
  const copy = copyAt(card, isThrown ? box(find("#discard .place")) : overTheHand, main);
  if (action !== "draw") card.style.visibility = "hidden";
  played = { card, copy };
  slide(copy, from);
}

// The answer did not come, so the card goes back. connection.js says why.
function takeBack() {
  if (!played) return;
  const { card, copy } = played;
  played = null;
  card.style.visibility = "";
  if (card.isConnected) slide(card, box(copy));
  copy.remove();
}

main.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig } }) => {
  if (!requestConfig.elt.matches("form")) return;
  skip();
  askedAt = performance.now();
  if (find(".play")) play(requestConfig.parameters);
});

main.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful && detail.requestConfig.elt.matches("form")) takeBack();
});

// After the answer

function survey() {
  const placeOf = (card) => box(played && played.card === card ? played.copy : card);
  const cards = all("[data-card]").map((slot) => {
    const card = slot.querySelector(".card");
    return [
      slot.dataset.card,
      { card, place: placeOf(card), isHeld: Boolean(slot.closest("#hand")) },
    ];
  });
  const [table, turn, stock] = [find("#table"), find("[name=turn]"), find("#stock .card")];
  return {
    deal: table && table.dataset.deal,
    turn: turn && turn.value,
    cards: new Map(cards),
    stock: stock && placeOf(stock),
  };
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
  const [stock, pile, emblem] = ["#stock .card", "#discard .place", ".emblem"].map((selector) =>
    box(find(selector)),
  );
  return { stock, pile, fan: backs[backs.length >> 1] || emblem };
}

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
}

function showDeal() {
  const { stock } = places();
  all("#hand .lift").forEach((card, index) => arrive(card, stock, index * 0.16));
  all("#opponent .card").forEach((card, index) => appear(card, index * 0.16));
  all("#hand .meld").forEach((meld) => outline(meld, 2.4));
  [0, 0.5, 1, 1.5].forEach((start) => sound("card", start));
  if (find("[data-step=discard]") && find("#discard .card"))
    showComputerTurn(3.2 + Math.random() * 0.8);
  else if (find("#discard .card")) arrive(find("#discard .card"), stock, 1.7);
}

// The styles draw a meld in --gold, so that one colour hides it wherever it lies.
function outline(meld, start) {
  const hidden = { "--gold": "transparent", backgroundColor: "transparent" };
  animate(meld, [hidden, hidden], 0, start);
}

function regroup(selector, elsewhere, start = 0) {
  for (const slot of all("#hand [data-card]")) {
    const earlier = before.cards.get(slot.dataset.card);
    slide(slot.querySelector(selector), earlier ? earlier.place : elsewhere, start);
  }
}

function showMove() {
  regroup(".lift", before.stock);
  if (find("#table").dataset.phase !== "draw" || !find("[data-step=discard]")) return;
  const earlier = [...before.cards];
  const [, thrown] =
    earlier.find(([code, { isHeld }]) => isHeld && !find(`#hand [data-card="${code}"]`)) || [];
  const [, covered] = (thrown && earlier.find(([, { isHeld }]) => !isHeld)) || [];
  showComputerTurn(pause(), thrown, covered);
}

// The showdown: the knock, the cards turning, the lay-offs sliding, and the points counting.

function showKnock(start) {
  const call = find(".call");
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
  const [copies, own] = [all(".added .card"), all(".laid-off .card")];
  const named = (card) => card.getAttribute("aria-label");
  const apart = Math.min(0.5, 1.2 / copies.length);
  copies.forEach((copy, index) => {
    const original = own.find((card) => named(card) === named(copy));
    arrive(
      copy.parentNode,
      { ...box(original).toJSON(), width: box(copy.parentNode).width },
      start + index * apart,
      1.2,
    );
    if (copy.closest("#hand")) outline(copy.closest(".meld"), start + 1);
    animate(original, [{ backgroundColor: "var(--card)" }, {}], start + index * apart);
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
    const piece = main.appendChild(document.querySelector(".brand svg").cloneNode(true));
    piece.firstChild.setAttribute("href", `#${"CDHS"[index % 4]}`);
    piece.setAttribute("class", "confetti");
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

function showResult() {
  const { winner, outcome } = find("#result").dataset;
  const verdictSound = winner === "you" ? "win" : "end";
  if (!stepTime()) return sound(verdictSound, 0);
  const turned = turnOver(showKnock(find(".theirs .call") ? pause() : 0));
  const laid = layOff(turned);
  regroup(".card", before.stock || box(find("#result")));
  all(".side h2 > span").forEach((deadwood) => appear(deadwood, laid - 0.5));
  appear(find("#result"), laid);
  all(".sum > *").forEach((part, index) => appear(part, laid + index * 0.15));
  countUp(find(".sum > :last-child b"), laid + 0.6, 2.2);
  all("#score, .laurel").forEach((part) => appear(part, laid + 2.2));
  if (winner === "you" && (outcome === "gin" || find(".final"))) celebrate(laid);
  return sound(verdictSound, laid + 0.5);
}

for (const type of ["pointerdown", "keydown"])
  document.addEventListener(type, () => find("#result") && skip());

main.addEventListener("htmx:beforeSwap", () => {
  before = survey();
});

main.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  const [table, wasPlayed] = [find("#table"), played];
  if (target !== main) return;
  played = null;
  running = [];
  if (!table) return;
  const isRearranged = /\/(undo|order)$/.test(detail.requestConfig.path) && table.matches(".play");
  const isSameTurn = before.turn === find("[name=turn]").value;
  // A card that was refused slides back into the hand.
  if (isRearranged || (isSameTurn && wasPlayed && table.matches(".play")))
    regroup(".lift", places().pile);
  else if (isSameTurn) return;
  else if (find("#result")) showResult();
  else if (table.dataset.deal !== before.deal) showDeal();
  else showMove();
});
