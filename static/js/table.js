// The table's one state. Every touch, click and key passes through here, and so does every answer
// that redraws the table. The styles read the state from <body data-state>.
//
//   yours     Everything acts as it looks.
//   sent      A move is on its way. Cards can be chosen and arranged, and a second move must wait.
//   showing   A deal or the computer's turn is being shown. The pile and the buttons are not on
//             offer until the face-up card has landed. A press finishes the motion.
//   showdown  The end of a hand is being shown. A press finishes it, and does nothing else.
//   lost      A move got no answer. It can be sent again, or another made.

import { isAnswered, isRefused, onRequest, sayWaiting, sendPlainly } from "./connection.js";
import { closeDialog, isLeavingForTheTable } from "./dialog.js";
import { dialog, find, hasSetting, main } from "./dom.js";
import { focusCard, refocus, showReason } from "./focus.js";
import * as hand from "./hand.js";
import { actionFor } from "./keys.js";
import * as motion from "./motion.js";
import { claimPresses, DOUBLE_TAP_MS, shieldLastPress, successorOf } from "./presses.js";
import { announce, announceNews } from "./speech.js";

const ASKS_FOR_A_TABLE = '[hx-target="#main"] button, #ask-hint';
const NEEDS_THE_FACE_UP_CARD = "#discard, .table-actions *";
const DOUBLE_PRESS_MS = 600;
// A card that rises uncovers its neighbour, but a tap a little further off is a better aim.
const SAME_POINT_PX = 6;
const REASON_MS = 5000;

let state;
// The request whose answer will redraw the table, with what the hand was like as it left.
let awaited = null;
// What the table was like just before it was redrawn.
let before = null;
// The redraws that nobody asked for, by their elements. Each waits until the table is at rest.
const wantedRedraws = new Set();
// A hint lifts its card too, but only the player's own second tap puts a card back.
let tappedCard = "";
let tappedAt = 0;
let lastKey = "";
let revealedAt = 0;

const turn = () => find("[name=turn]") && find("[name=turn]").value;
const deal = () => find("#table") && find("#table").dataset.deal;
const isInMotion = () => state === "showing" || state === "showdown";

function enter(next) {
  state = next;
  document.body.dataset.state = state;
  redrawIfWanted();
}

let motionTimer;

function showFor(milliseconds) {
  clearTimeout(motionTimer);
  if (!milliseconds) return enter("yours");
  motionTimer = setTimeout(() => isInMotion() && enter("yours"), milliseconds);
  return enter(find("#result") ? "showdown" : "showing");
}

function finishMotion() {
  if (!isInMotion()) return;
  motion.finish();
  revealedAt = performance.now();
  enter("yours");
}

// Reasons

const reason = Object.assign(document.createElement("p"), { className: "notice floating-notice" });
let reasonTimer;

// Says why this element has no move now. The words float, so nothing shifts under the finger.
function refuse(element) {
  const holder = element.closest("[data-refusal]");
  if (state === "sent") return sayWaiting();
  if (!holder || !holder.dataset.refusal) return;
  reason.textContent = holder.dataset.refusal;
  find(".table-message").before(reason);
  announce(reason.textContent);
  clearTimeout(reasonTimer);
  reasonTimer = setTimeout(() => reason.remove(), REASON_MS);
}

// Fingers and the mouse

// For a tap that began while a move was on its way. The answer may have come since.
function putOff() {
  shieldLastPress();
  if (state === "sent") sayWaiting();
}

function tapCard(card) {
  const isSecondTap = card === tappedCard && card === hand.liftedCard();
  const isDoubleTap = performance.now() - tappedAt < DOUBLE_TAP_MS;
  tappedCard = card;
  tappedAt = performance.now();
  if (state === "sent") hand.chooseEarly(card);
  else if (!hand.canLift(card)) refuse(hand.slotOf(card));
  else if (!isSecondTap) hand.lift(card);
  else if (hasSetting("tap-discards")) find("#discard").click();
  else if (!isDoubleTap) hand.putBack();
  if (!hasSetting("tap-discards")) shieldLastPress(SAME_POINT_PX);
}

function dropCard(card, point) {
  const isOnPile = hand.isOver("#discard", point);
  if (!isOnPile && hand.isOver("#hand", point) && hand.dropInHand(card, point)) return saveOrder();
  // A card that falls short of the pile, or reaches it too soon, is at least lifted.
  tappedCard = "";
  if (state !== "sent" && !hand.canLift(card)) return refuse(hand.slotOf(card));
  hand.chooseEarly(card);
  if (!isOnPile) return;
  if (state === "sent") sayWaiting();
  else find("#discard").click();
}

function pressOnCard(card, start) {
  const [grip, dealt] = [hand.gripOn(card, start), deal()];
  const whileHeld = (act) => (point) => deal() === dealt && hand.slotOf(card) && act(point);
  return {
    tap: whileHeld(() => tapCard(card)),
    drag: whileHeld((point) => hand.dragTo(card, grip, point)),
    drop: whileHeld((point) => dropCard(card, point)),
    release: () => hand.stopDragging(card),
  };
}

function pressOnControl(control) {
  const [wasSent, shownTurn] = [state === "sent", turn()];
  return {
    tap() {
      const successor = successorOf(control);
      const isAMove = control.matches(`.table-pile, ${ASKS_FOR_A_TABLE}`);
      shieldLastPress();
      if (!successor || (isAMove && turn() !== shownTurn)) return;
      if (isAMove && wasSent) putOff();
      else if (successor.matches("a, button")) successor.click();
      else refuse(successor);
    },
  };
}

claimPresses((target, start) => {
  const pressedIn = state;
  const onlyShields = { tap: shieldLastPress };
  reason.remove();
  finishMotion();
  if (target.closest(".in-flight")) return pressedIn === "sent" ? { tap: putOff } : onlyShields;
  if (!target.closest("#table")) return null;
  if (pressedIn === "showdown") return onlyShields;
  // Without htmx the answer is a new page, which nothing done to the cards would outlast.
  if (pressedIn === "sent" && !window.htmx) return { tap: putOff };
  if (hand.cardAt(target)) return pressOnCard(hand.cardAt(target), start);
  const control = target.closest("a, button, .table-pile");
  if (control) return pressOnControl(control);
  // This is bare felt, or the pile or a button while the styles have it off offer. At rest it is left
  // to the browser, which gives a finger's near miss to the closest control.
  return pressedIn === "showing" || pressedIn === "sent" ? onlyShields : null;
});

// Keys, and the clicks that keys and screen readers make

document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("a, button");
    if (!control) return;
    const mustWait = state === "sent" && control.matches(ASKS_FOR_A_TABLE);
    const isUnseen =
      (state === "showdown" && control.closest("#table")) ||
      (state === "showing" && control.matches(NEEDS_THE_FACE_UP_CARD));
    finishMotion();
    if (mustWait) sayWaiting();
    if (!mustWait && !isUnseen) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const { key, target, repeat } = event;
  const isTyping = target.matches("textarea, select, input[type=number], input[type=text]");
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (!key || isTyping || isChord || dialog.open) return;
  const action = actionFor(event, refuse);
  const isDouble = key === lastKey && performance.now() - revealedAt < DOUBLE_PRESS_MS;
  lastKey = key;
  if (!action && key !== "Enter" && key !== " ") return finishMotion();

  // Holding a key down must not play several moves, nor pressing it twice skip the verdict.
  const isHeld = repeat && !key.startsWith("Arrow");
  const onlyFinishes = state === "showdown" || (isDouble && find("#table #result"));
  if (action || onlyFinishes || (isHeld && target.matches("a, button"))) event.preventDefault();
  if (isHeld) return;
  reason.remove();
  const placed = hand.unsavedPlacements();
  if (onlyFinishes) finishMotion();
  else if (action) action();
  if (hand.unsavedPlacements() > placed) saveOrder();
});

// Requests

function saveOrder() {
  if (window.htmx) redrawSoon("#save-order");
  else if (state !== "sent")
    sendPlainly(find("#table"), find("#save-order").getAttribute("hx-post"));
}

function redrawSoon(selector) {
  wantedRedraws.add(selector);
  redrawIfWanted();
}

function redrawIfWanted() {
  for (const selector of wantedRedraws) {
    if (!window.htmx || awaited || state === "sent" || isInMotion()) return;
    // A redraw would take away the offer to send the move again, which carries the order anyway.
    if (state === "lost" && selector !== "#catch-up") continue;
    wantedRedraws.delete(selector);
    if (find(selector)) window.htmx.trigger(find(selector), "send");
  }
}

onRequest((request) => {
  const { source, xhr, fields, isPost, isQuiet } = request;
  if (request.target !== main) return;
  const sent = { source, isQuiet, lifted: hand.liftedCard(), xhr };
  sent.isAsked = !isQuiet && (isPost || source.id === "ask-hint");
  sent.placements = isPost ? hand.unsavedPlacements() : 0;
  awaited = sent;
  if (sent.isAsked) {
    enter("sent");
    motion.sendOff(fields);
  }
  xhr.addEventListener("loadend", () => {
    if (awaited !== sent) return;
    awaited = null;
    // The table has not been redrawn. An accepted answer is then leading to another page.
    if (!sent.isAsked || (isAnswered(xhr) && !isRefused(xhr))) return redrawIfWanted();
    motion.takeBack();
    if (!hand.canLift(hand.liftedCard())) hand.putBack();
    return enter(isAnswered(xhr) ? "yours" : "lost");
  });
});

main.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== main || !detail.shouldSwap) return;
  if (!awaited || awaited.xhr !== detail.xhr || isLeavingForTheTable(awaited.source, detail.xhr)) {
    detail.shouldSwap = false;
    return;
  }
  const focused = document.activeElement.closest("#main, #connection") && document.activeElement;
  before = {
    turn: turn(),
    deal: deal(),
    lifted: hand.liftedCard(),
    focused,
    cards: motion.survey(),
  };
  before.focusedCard = hand.cardAt(focused);
});

main.addEventListener("htmx:afterSettle", ({ target, detail: { xhr } }) => {
  if (target !== main) return;
  const { source, isAsked, isQuiet, placements } = awaited;
  const [isNewDeal, isNewTurn] = [deal() !== before.deal, turn() !== before.turn];
  // The navigation makes room for the table. Older browsers cannot tell this from the styles alone.
  document.body.classList.toggle("at-table", Boolean(find("#table")));

  // The answer must not undo what the player has done since it was asked for.
  const isOrderSaved = isQuiet || !isRefused(xhr);
  hand.restore(isNewDeal ? Number.POSITIVE_INFINITY : isOrderSaved ? placements : 0);
  if (hand.unsavedPlacements()) wantedRedraws.add("#save-order");
  else wantedRedraws.delete("#save-order");
  if (!isNewDeal && (before.lifted !== awaited.lifted || (isQuiet && !isNewTurn))) {
    hand.putBack();
    hand.lift(before.lifted);
  } else if (isNewTurn || source.id === "ask-hint") {
    tappedCard = "";
  }

  // A late answer to a move must not close a dialog that was opened meanwhile.
  if (dialog.contains(source)) closeDialog();
  if (isAsked) window.scrollTo(0, 0);
  if (isAsked) revealedAt = performance.now();
  if (!isAsked && hand.slotOf(before.focusedCard)) focusCard(hand.slotOf(before.focusedCard));
  else if (isAsked || before.focused) refocus(before.focused);
  if (isRefused(xhr)) showReason(main);
  if (isAsked || isNewTurn) shieldLastPress();
  announceNews(isAsked, isNewDeal && find(".table-play"));

  const isTakenBack = xhr.responseURL.endsWith("/undo");
  awaited = null;
  showFor(motion.showChange(before.cards, { isNewDeal, isNewTurn: isNewTurn && !isTakenBack }));
});

// Keeping up with other tabs, the settings and the screen

function catchUp() {
  if (document.hidden) return;
  if (hand.unsavedPlacements()) wantedRedraws.add("#save-order");
  redrawSoon("#catch-up");
}

document.addEventListener("visibilitychange", catchUp);
window.addEventListener("focus", catchUp);
window.addEventListener("online", catchUp);
document.addEventListener("redraw", () => redrawSoon("#redraw"));

// A page that comes back from the browser's memory may have been left with a move on its way.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted && (state === "sent" || (find("#table") && !window.htmx))) location.reload();
  else if (persisted) catchUp();
});

let width = document.documentElement.clientWidth;

window.addEventListener("resize", () => {
  if (width === document.documentElement.clientWidth) return;
  width = document.documentElement.clientWidth;
  motion.followLayout();
  finishMotion();
});

// Without htmx each move loads a page, which no shield outlasts, so the page begins with a pause.
showFor(find("#table") && !window.htmx ? DOUBLE_PRESS_MS : 0);
