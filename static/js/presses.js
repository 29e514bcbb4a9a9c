// Turns fingers and the mouse into presses, each of which belongs to what was under it as it began.
// A browser's own click will not do: it goes to whatever is there at the end, and it never comes
// while another finger rests on the glass. Touch events are used since iOS 12 has no pointer events.

import { box, dialog, isInside, keepOnTop } from "./dom.js";

const CONTROLS = "a, button, label, summary, input, select, textarea";
const DRAG_AFTER_PX = 10;
// A press that slips less far than this was meant as a tap.
const SLIP_PX = 24;
// A finger that lies still for this long is resting, and sooner if another has come and gone.
const RESTING_AFTER_MS = 3000;
const OVERTAKEN_AFTER_MS = 700;
export const DOUBLE_TAP_MS = 500;

const presses = new Map();
const shield = Object.assign(document.createElement("div"), { id: "shield" });
let shieldTimer;
let lastPressed = null;
let isClickSpent = false;
let claim = () => null;

// As each press begins, `handlersFor` gets its target and its point. To take the press over it
// returns `tap`, and for something that can be dragged also `drag`, `drop` and `release`.
export function claimPresses(handlersFor) {
  claim = handlersFor;
}

// The second half of a double tap must not land on what the first half brought up. So for a moment
// an unseen shield lies where the last press was. A press anywhere else counts at once.
// It covers the button that was pressed, and `reach` pixels round the point.
export function shieldLastPress(reach = SLIP_PX) {
  if (!lastPressed) return;
  const { x, y, button = { left: x, top: y, right: x, bottom: y } } = lastPressed;
  const [left, top] = [Math.min(button.left, x - reach), Math.min(button.top, y - reach)];
  const [right, bottom] = [Math.max(button.right, x + reach), Math.max(button.bottom, y + reach)];
  shield.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  keepOnTop(shield);
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}

// The same control after a redraw, if there is one.
export const successorOf = (control) =>
  control.isConnected ? control : document.getElementById(control.id);

const visibleWidth = () => (window.visualViewport ? window.visualViewport.width : innerWidth);
// This changes when the page is scrolled, zoomed or turned.
const view = () => [window.scrollX, window.scrollY, visibleWidth()].join();
const pointOf = ({ clientX: x, clientY: y }) => ({ x, y });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function begin(id, target, start, time) {
  abandon(id);
  document.body.classList.add("using-pointer");
  if (target !== shield) shield.remove();
  const control = target.closest(CONTROLS);
  const press = { target, control, start, time, view: view(), wasInDialog: dialog.open };
  press.place = control && box(control);
  press.handlers = target === shield ? { tap() {} } : claim(target, start);
  presses.set(id, press);
  return press;
}

function move(id, point) {
  const press = presses.get(id);
  if (!press || !press.handlers || !press.handlers.drag) return;
  if (distance(press.start, point) >= DRAG_AFTER_PX) press.isDrag = true;
  if (press.isDrag) press.handlers.drag(point);
}

function abandon(id) {
  const press = presses.get(id);
  presses.delete(id);
  if (press && press.isDrag) press.handlers.release();
}

// Returns whether the press has been dealt with, so that the browser's click must not follow.
function end(id, point, isClickComing) {
  const press = presses.get(id);
  if (!press) return false;
  const { target, control, handlers } = press;
  const hasSlipped = distance(press.start, point) >= SLIP_PX;
  const isStillOn = !hasSlipped || (press.place && isInside(point, press.place));
  const isSamePage = dialog.open === press.wasInDialog;
  const isMeant = !press.isResting && target !== shield && isSamePage && view() === press.view;
  const isDrop = isMeant && press.isDrag && hasSlipped;
  const isTap = isMeant && !isDrop && isStillOn;
  if (isDrop || isTap) lastPressed = { ...point };
  if (isTap && control && control.matches("a, button")) lastPressed.button = press.place;
  if (isDrop) handlers.drop(point);
  abandon(id);
  if (handlers && isTap) handlers.tap();
  if (handlers) return true;
  if (isClickComing && target.isConnected && isSamePage) return false;
  const successor = isTap && control && successorOf(control);
  if (successor) successor.focus();
  if (successor) successor.click();
  return true;
}

// Fingers

function touchMoved({ changedTouches }) {
  for (const touch of changedTouches) move(touch.identifier, pointOf(touch));
}

function touchEnded(event) {
  for (const touch of event.changedTouches) {
    const press = presses.get(touch.identifier);
    if (!press) continue;
    const patience = press.isOvertaken ? OVERTAKEN_AFTER_MS : RESTING_AFTER_MS;
    const isStill = distance(press.start, pointOf(touch)) < SLIP_PX;
    press.isResting = isStill && event.timeStamp - press.time > patience;
    for (const other of presses.values()) if (other.time < press.time) other.isOvertaken = true;
    if (end(touch.identifier, pointOf(touch), !press.hasCompany) && event.cancelable) {
      event.preventDefault();
    }
  }
}

function touchCancelled({ changedTouches }) {
  for (const touch of changedTouches) abandon(touch.identifier);
}

document.addEventListener(
  "touchstart",
  (event) => {
    const down = [...event.touches].map((touch) => touch.identifier);
    for (const id of presses.keys()) if (!down.includes(id)) abandon(id);
    for (const touch of event.changedTouches) {
      const { identifier, target } = touch;
      const { handlers } = begin(identifier, target, pointOf(touch), event.timeStamp);
      // A finger's events keep going to its first element, even once that has left the page.
      target.addEventListener("touchmove", touchMoved, { passive: true });
      target.addEventListener("touchend", touchEnded);
      target.addEventListener("touchcancel", touchCancelled);
      // A card must not scroll the page, but someone who has zoomed in must be able to zoom out.
      const isZoomed = visibleWidth() < document.documentElement.clientWidth - 1;
      if (handlers && handlers.drag && !isZoomed && event.cancelable) event.preventDefault();
    }
    if (down.length > 1) for (const press of presses.values()) press.hasCompany = true;
  },
  { passive: false },
);

// The mouse

document.addEventListener("mousedown", (event) => {
  // A tap that is left to the browser ends in mouse events too, which are not a second press.
  const isEcho = event.sourceCapabilities && event.sourceCapabilities.firesTouchEvents;
  if (isEcho || event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { handlers } = begin("mouse", event.target, pointOf(event), event.timeStamp);
  if (handlers && (handlers.drag || event.target === shield)) event.preventDefault();
});

document.addEventListener("mousemove", (event) => move("mouse", pointOf(event)));

document.addEventListener("mouseup", (event) => {
  isClickSpent = end("mouse", pointOf(event), true);
  setTimeout(() => (isClickSpent = false));
});

window.addEventListener(
  "click",
  (event) => {
    if (!isClickSpent || !event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

document.addEventListener("keydown", () => {
  document.body.classList.remove("using-pointer");
  lastPressed = null;
  isClickSpent = false;
});
