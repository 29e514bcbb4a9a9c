// The table's state machine. Every touch, click and key press passes through here, and so does
// every response that redraws the table. The CSS reads the state from <body data-state>.
//
//   yours     The table is idle, and every control works.
//   sent      A move is pending. Cards can be selected and reordered, but a second move must wait.
//   showing   A deal or the computer's turn is being animated. The discard pile and the buttons are
//             disabled until the face-up card has landed. A press skips the animation.
//   showdown  The end of a hand is being animated. A press skips that, and does nothing else.
//   lost      A move got no usable response. The player can send it again, or make another.

import {
  hasUsableResponse,
  isRefused,
  onRequest,
  showWaiting,
  submitWithoutHtmx,
} from "./connection.js";
import { closeDialog, goToTableIfElsewhere } from "./dialog.js";
import { dialog, find, hasSetting, main } from "./dom.js";
import { focusCard, refocus, showFormError } from "./focus.js";
import * as hand from "./hand.js";
import { actionFor } from "./keys.js";
import * as motion from "./motion.js";
import { afterRedraw, claimPresses, DOUBLE_TAP_MS, shieldLastPress } from "./presses.js";
import { announce, announceChanges } from "./speech.js";

const REDRAWING_CONTROLS = '[hx-target="#main"] button, #ask-hint';
const HIDDEN_DURING_MOTION = "#discard, .table-actions *";
const DOUBLE_PRESS_MS = 600;
// A lifted card uncovers its neighbour, so a second tap this close to the first is ignored as a
// double tap. One further away is taken to be aimed at another card.
const SAME_POINT_PX = 6;
const REFUSAL_SHOWN_MS = 5000;

let state;
// The pending request whose response will redraw the table, with the hand's state when it was sent.
let pendingRequest = null;
// A snapshot of the table, taken just before htmx replaces it.
let before = null;
// The selectors of the elements whose background requests are queued until the table is idle.
const queuedRedraws = new Set();
// The last card that the player tapped. A hint also lifts a card, but only the player's own second
// tap on it puts it back.
let tappedCard = "";
let tappedAt = 0;
let lastKey = "";
let revealedAt = 0;

const currentTurn = () => find("[name=turn]") && find("[name=turn]").value;
const currentDeal = () => find("#table") && find("#table").dataset.deal;
const isInMotion = () => state === "showing" || state === "showdown";

function setState(next) {
  state = next;
  document.body.dataset.state = state;
  sendQueuedRedraws();
}

let motionTimer;

function waitForMotion(milliseconds) {
  clearTimeout(motionTimer);
  if (!milliseconds) return setState("yours");
  motionTimer = setTimeout(() => isInMotion() && setState("yours"), milliseconds);
  return setState(find("#result") ? "showdown" : "showing");
}

function finishMotion() {
  if (!isInMotion()) return;
  motion.finish();
  revealedAt = performance.now();
  setState("yours");
}

// Explaining why a press did nothing

const refusalNotice = Object.assign(document.createElement("p"), {
  className: "notice floating-notice",
});
let refusalTimer;

// Shows the element's data-refusal, which says why it cannot be used now. The notice floats, so
// that nothing shifts under the player's finger.
function explainRefusal(element) {
  const holder = element.closest("[data-refusal]");
  if (state === "sent") return showWaiting();
  if (!holder || !holder.dataset.refusal) return;
  refusalNotice.textContent = holder.dataset.refusal;
  find(".table-message").before(refusalNotice);
  announce(refusalNotice.textContent);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => refusalNotice.remove(), REFUSAL_SHOWN_MS);
}

// Touch and the mouse

// Ignores a tap that began while a move was pending, even if the response has arrived since.
function ignoreEarlyTap() {
  shieldLastPress();
  if (state === "sent") showWaiting();
}

function tapCard(card) {
  const isSecondTap = card === tappedCard && card === hand.liftedCard();
  const isDoubleTap = performance.now() - tappedAt < DOUBLE_TAP_MS;
  tappedCard = card;
  tappedAt = performance.now();
  if (state === "sent") hand.liftOrPreselect(card);
  else if (!hand.canLift(card)) explainRefusal(hand.slotOf(card));
  else if (!isSecondTap) hand.lift(card);
  else if (hasSetting("tap-discards")) find("#discard").click();
  else if (!isDoubleTap) hand.putBack();
  if (!hasSetting("tap-discards")) shieldLastPress(SAME_POINT_PX);
}

function dropCard(card, point) {
  const isOnPile = hand.isOver("#discard", point);
  if (!isOnPile && hand.isOver("#hand", point) && hand.dropInHand(card, point)) return saveOrder();
  // A card that is dropped short of the pile, or on it while a move is pending, is at least lifted.
  tappedCard = "";
  if (state !== "sent" && !hand.canLift(card)) return explainRefusal(hand.slotOf(card));
  hand.liftOrPreselect(card);
  if (!isOnPile) return;
  if (state === "sent") showWaiting();
  else find("#discard").click();
}

function pressOnCard(card, start) {
  const [offset, dealAtStart] = [hand.grabOffset(card, start), currentDeal()];
  const whileHeld = (act) => (point) =>
    currentDeal() === dealAtStart && hand.slotOf(card) && act(point);
  return {
    tap: whileHeld(() => tapCard(card)),
    drag: whileHeld((point) => hand.dragTo(card, offset, point)),
    drop: whileHeld((point) => dropCard(card, point)),
    release: () => hand.stopDragging(card),
  };
}

function pressOnControl(control) {
  const [wasSent, shownTurn] = [state === "sent", currentTurn()];
  return {
    tap() {
      const current = afterRedraw(control);
      const isAMove = control.matches(`.table-pile, ${REDRAWING_CONTROLS}`);
      shieldLastPress();
      if (!current || (isAMove && currentTurn() !== shownTurn)) return;
      if (isAMove && wasSent) ignoreEarlyTap();
      else if (current.matches("a, button")) current.click();
      else explainRefusal(current);
    },
  };
}

claimPresses((target, start) => {
  const pressedIn = state;
  const onlyShields = { tap: shieldLastPress };
  refusalNotice.remove();
  finishMotion();
  if (target.closest(".in-flight"))
    return pressedIn === "sent" ? { tap: ignoreEarlyTap } : onlyShields;
  if (!target.closest("#table")) return null;
  if (pressedIn === "showdown") return onlyShields;
  // Without htmx the response is a new page, so anything done to the cards now would be lost.
  if (pressedIn === "sent" && !window.htmx) return { tap: ignoreEarlyTap };
  if (hand.cardAt(target)) return pressOnCard(hand.cardAt(target), start);
  const control = target.closest("a, button, .table-pile");
  if (control) return pressOnControl(control);
  // The press is on the background, or on a pile or button that the CSS has disabled. When the
  // table is idle it is left to the browser, which sends a near miss to the closest control.
  return pressedIn === "showing" || pressedIn === "sent" ? onlyShields : null;
});

// Keys, and the click events that keys and screen readers generate

document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("a, button");
    if (!control) return;
    const mustWait = state === "sent" && control.matches(REDRAWING_CONTROLS);
    const isUnseen =
      (state === "showdown" && control.closest("#table")) ||
      (state === "showing" && control.matches(HIDDEN_DURING_MOTION));
    finishMotion();
    if (mustWait) showWaiting();
    if (!mustWait && !isUnseen) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const { key, target, repeat } = event;
  const isTyping = target.matches("textarea, select, input[type=number], input[type=text]");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!key || isTyping || hasModifier || dialog.open) return;
  const action = actionFor(event, explainRefusal);
  const isDouble = key === lastKey && performance.now() - revealedAt < DOUBLE_PRESS_MS;
  lastKey = key;
  if (!action && key !== "Enter" && key !== " ") return finishMotion();

  // Holding a key must not play several moves, and a double press must not skip the hand's result.
  const isHeld = repeat && !key.startsWith("Arrow");
  const onlyFinishes = state === "showdown" || (isDouble && find("#table #result"));
  if (action || onlyFinishes || (isHeld && target.matches("a, button"))) event.preventDefault();
  if (isHeld) return;
  refusalNotice.remove();
  const placed = hand.unsavedPlacementCount();
  if (onlyFinishes) finishMotion();
  else if (action) action();
  if (hand.unsavedPlacementCount() > placed) saveOrder();
});

// Requests

function saveOrder() {
  if (window.htmx) queueRedraw("#save-order");
  else if (state !== "sent")
    submitWithoutHtmx(find("#table"), find("#save-order").getAttribute("hx-post"));
}

function queueRedraw(selector) {
  queuedRedraws.add(selector);
  sendQueuedRedraws();
}

function sendQueuedRedraws() {
  for (const selector of queuedRedraws) {
    if (!window.htmx || pendingRequest || state === "sent" || isInMotion()) return;
    // After a failed move, a redraw would remove the "Send again" button. Resending the move saves
    // the order of the cards anyway.
    if (state === "lost" && selector !== "#catch-up") continue;
    queuedRedraws.delete(selector);
    if (find(selector)) window.htmx.trigger(find(selector), "send");
  }
}

onRequest((request) => {
  const { source, xhr, fields, isPost, isBackground } = request;
  if (request.target !== main) return;
  const sent = { source, isBackground, lifted: hand.liftedCard(), xhr };
  sent.isPlayerAction = !isBackground && (isPost || source.id === "ask-hint");
  sent.placements = isPost ? hand.unsavedPlacementCount() : 0;
  pendingRequest = sent;
  if (sent.isPlayerAction) {
    setState("sent");
    motion.startMove(fields);
  }
  xhr.addEventListener("loadend", () => {
    if (pendingRequest !== sent) return;
    pendingRequest = null;
    // The table was not redrawn. If the move was accepted, the browser is loading another page.
    if (!sent.isPlayerAction || (hasUsableResponse(xhr) && !isRefused(xhr)))
      return sendQueuedRedraws();
    motion.cancelMove();
    if (!hand.canLift(hand.liftedCard())) hand.putBack();
    return setState(hasUsableResponse(xhr) ? "yours" : "lost");
  });
});

main.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== main || !detail.shouldSwap) return;
  if (
    !pendingRequest ||
    pendingRequest.xhr !== detail.xhr ||
    goToTableIfElsewhere(pendingRequest.source, detail.xhr)
  ) {
    detail.shouldSwap = false;
    return;
  }
  const focused = document.activeElement.closest("#main, #connection") && document.activeElement;
  before = {
    turn: currentTurn(),
    deal: currentDeal(),
    lifted: hand.liftedCard(),
    focused,
    cards: motion.measureCards(),
  };
  before.focusedCard = hand.cardAt(focused);
});

main.addEventListener("htmx:afterSettle", ({ target, detail: { xhr } }) => {
  if (target !== main) return;
  const { source, isPlayerAction, isBackground, placements } = pendingRequest;
  const [isNewDeal, isNewTurn] = [currentDeal() !== before.deal, currentTurn() !== before.turn];
  // The navigation bar shrinks when the table is shown. CSS could tell that only with :has(), which
  // older browsers lack.
  document.body.classList.toggle("at-table", Boolean(find("#table")));

  // The response must not undo any reordering or selection made since the request was sent.
  const isOrderSaved = isBackground || !isRefused(xhr);
  hand.restoreAfterRedraw(isNewDeal ? Number.POSITIVE_INFINITY : isOrderSaved ? placements : 0);
  if (hand.unsavedPlacementCount()) queuedRedraws.add("#save-order");
  else queuedRedraws.delete("#save-order");
  if (!isNewDeal && (before.lifted !== pendingRequest.lifted || (isBackground && !isNewTurn))) {
    hand.putBack();
    hand.lift(before.lifted);
  } else if (isNewTurn || source.id === "ask-hint") {
    tappedCard = "";
  }

  // Close the dialog only if the request came from it, not if it was opened during a slow move.
  if (dialog.contains(source)) closeDialog();
  if (isPlayerAction) window.scrollTo(0, 0);
  if (isPlayerAction) revealedAt = performance.now();
  if (!isPlayerAction && hand.slotOf(before.focusedCard))
    focusCard(hand.slotOf(before.focusedCard));
  else if (isPlayerAction || before.focused) refocus(before.focused);
  if (isRefused(xhr)) showFormError(main);
  if (isPlayerAction || isNewTurn) shieldLastPress();
  announceChanges(isPlayerAction, isNewDeal && find(".table-play"));

  const isUndo = xhr.responseURL.endsWith("/undo");
  pendingRequest = null;
  waitForMotion(motion.showChange(before.cards, { isNewDeal, isNewTurn: isNewTurn && !isUndo }));
});

// Staying up to date with other tabs, changed settings and the screen's size

function refreshFromServer() {
  if (document.hidden) return;
  if (hand.unsavedPlacementCount()) queuedRedraws.add("#save-order");
  queueRedraw("#catch-up");
}

document.addEventListener("visibilitychange", refreshFromServer);
window.addEventListener("focus", refreshFromServer);
window.addEventListener("online", refreshFromServer);
document.addEventListener("redraw", () => queueRedraw("#redraw"));

// A page that is restored from the back-forward cache may have been left with a move pending.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted && (state === "sent" || (find("#table") && !window.htmx))) location.reload();
  else if (persisted) refreshFromServer();
});

let width = document.documentElement.clientWidth;

window.addEventListener("resize", () => {
  if (width === document.documentElement.clientWidth) return;
  width = document.documentElement.clientWidth;
  motion.repositionPendingCard();
  finishMotion();
});

// Without htmx each move loads a new page, which loses the shield against double taps. So the page
// starts with a short pause in which a press cannot make a move.
waitForMotion(find("#table") && !window.htmx ? DOUBLE_PRESS_MS : 0);
