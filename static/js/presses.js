// Turns touch and mouse events into presses (taps and drags), each tied to the element that was
// under it when it began. The browser's click event will not do: it goes to whatever is there at
// the end, and never fires while another finger rests on the screen. This uses touch events,
// because iOS 12 has no pointer events.

import { dialog, isInside, keepOnTop, rectOf } from "./dom.js";

const CONTROLS = "a, button, label, summary, input, select, textarea";
const DRAG_AFTER_PX = 10;
// A press that moves less than this is a tap, not a drag.
const SLIP_PX = 24;
// A finger that stays still for this long is resting on the screen, and is ignored. The shorter
// limit applies if another finger has tapped in the meantime.
const RESTING_AFTER_MS = 3000;
const OVERTAKEN_AFTER_MS = 700;
export const DOUBLE_TAP_MS = 500;

const presses = new Map();
const shield = Object.assign(document.createElement("div"), { id: "shield" });
let shieldTimer;
let lastPressed = null;
let suppressesClick = false;
let claim = () => null;

// Registers `handlersFor(target, point)`, which is called as each press begins. It returns null to
// leave the press to the browser, or else an object with a `tap` handler, and for something that
// can be dragged also `drag`, `drop` and `release`.
export function claimPresses(handlersFor) {
  claim = handlersFor;
}

// The second tap of a double tap must not hit whatever the first one made appear. So this briefly
// puts an invisible shield over the last press: over the pressed button, and `marginPx` round the
// point. A press anywhere else works at once.
export function shieldLastPress(marginPx = SLIP_PX) {
  if (!lastPressed) return;
  const { x, y, button = { left: x, top: y, right: x, bottom: y } } = lastPressed;
  const [left, top] = [Math.min(button.left, x - marginPx), Math.min(button.top, y - marginPx)];
  const [right, bottom] = [
    Math.max(button.right, x + marginPx),
    Math.max(button.bottom, y + marginPx),
  ];
  const size = `width: ${right - left}px; height: ${bottom - top}px`;
  shield.style.cssText = `left: ${left}px; top: ${top}px; ${size}`;
  keepOnTop(shield);
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}

// Returns the control, or the element with the same id if a redraw has replaced it, or else null.
export const afterRedraw = (control) =>
  control.isConnected ? control : document.getElementById(control.id);

const visibleWidth = () => (window.visualViewport ? window.visualViewport.width : innerWidth);
// A string that changes whenever the page is scrolled, zoomed or rotated.
const viewportState = () => [window.scrollX, window.scrollY, visibleWidth()].join();
const pointOf = ({ clientX: x, clientY: y }) => ({ x, y });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function beginPress(id, target, start, time) {
  cancelPress(id);
  document.body.classList.add("using-pointer");
  if (target !== shield) shield.remove();
  const control = target.closest(CONTROLS);
  const press = { target, control, start, time, view: viewportState(), wasInDialog: dialog.open };
  press.rect = control && rectOf(control);
  press.handlers = target === shield ? { tap() {} } : claim(target, start);
  presses.set(id, press);
  return press;
}

function movePress(id, point) {
  const press = presses.get(id);
  if (!press || !press.handlers || !press.handlers.drag) return;
  if (distance(press.start, point) >= DRAG_AFTER_PX) press.isDrag = true;
  if (press.isDrag) press.handlers.drag(point);
}

function cancelPress(id) {
  const press = presses.get(id);
  presses.delete(id);
  if (press && press.isDrag) press.handlers.release();
}

// Ends a press, and returns whether it was handled here, in which case the browser's own click must
// be suppressed.
function endPress(id, point, isClickComing) {
  const press = presses.get(id);
  if (!press) return false;
  const { target, control, handlers } = press;
  const hasSlipped = distance(press.start, point) >= SLIP_PX;
  const isStillOn = !hasSlipped || (press.rect && isInside(point, press.rect));
  const isSamePage = dialog.open === press.wasInDialog;
  const isIntended =
    !press.isResting && target !== shield && isSamePage && viewportState() === press.view;
  const isDrop = isIntended && press.isDrag && hasSlipped;
  const isTap = isIntended && !isDrop && isStillOn;
  if (isDrop || isTap) lastPressed = { ...point };
  if (isTap && control && control.matches("a, button")) lastPressed.button = press.rect;
  if (isDrop) handlers.drop(point);
  cancelPress(id);
  if (handlers && isTap) handlers.tap();
  if (handlers) return true;
  if (isClickComing && target.isConnected && isSamePage) return false;
  const current = isTap && control && afterRedraw(control);
  if (current) current.focus();
  if (current) current.click();
  return true;
}

// Touch

function touchMoved({ changedTouches }) {
  for (const touch of changedTouches) movePress(touch.identifier, pointOf(touch));
}

function touchEnded(event) {
  for (const touch of event.changedTouches) {
    const press = presses.get(touch.identifier);
    if (!press) continue;
    const restingAfterMs = press.isOvertaken ? OVERTAKEN_AFTER_MS : RESTING_AFTER_MS;
    const isStill = distance(press.start, pointOf(touch)) < SLIP_PX;
    press.isResting = isStill && event.timeStamp - press.time > restingAfterMs;
    for (const other of presses.values()) if (other.time < press.time) other.isOvertaken = true;
    if (endPress(touch.identifier, pointOf(touch), !press.isMultiTouch) && event.cancelable) {
      event.preventDefault();
    }
  }
}

function touchCancelled({ changedTouches }) {
  for (const touch of changedTouches) cancelPress(touch.identifier);
}

document.addEventListener(
  "touchstart",
  (event) => {
    const touchIds = [...event.touches].map((touch) => touch.identifier);
    for (const id of presses.keys()) if (!touchIds.includes(id)) cancelPress(id);
    for (const touch of event.changedTouches) {
      const { identifier, target } = touch;
      const { handlers } = beginPress(identifier, target, pointOf(touch), event.timeStamp);
      // A touch's events keep going to the element where it began, even after a redraw removes it.
      target.addEventListener("touchmove", touchMoved, { passive: true });
      target.addEventListener("touchend", touchEnded);
      target.addEventListener("touchcancel", touchCancelled);
      // Dragging a card must not scroll the page, but a player who has zoomed in must be able to
      // pinch out again.
      const isZoomed = visibleWidth() < document.documentElement.clientWidth - 1;
      if (handlers && handlers.drag && !isZoomed && event.cancelable) event.preventDefault();
    }
    if (touchIds.length > 1) for (const press of presses.values()) press.isMultiTouch = true;
  },
  { passive: false },
);

// The mouse

document.addEventListener("mousedown", (event) => {
  // A tap that is left to the browser also fires mouse events, which are not a second press.
  const isFromTouch = event.sourceCapabilities && event.sourceCapabilities.firesTouchEvents;
  if (isFromTouch || event.button || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { handlers } = beginPress("mouse", event.target, pointOf(event), event.timeStamp);
  if (handlers && (handlers.drag || event.target === shield)) event.preventDefault();
});

document.addEventListener("mousemove", (event) => movePress("mouse", pointOf(event)));

document.addEventListener("mouseup", (event) => {
  suppressesClick = endPress("mouse", pointOf(event), true);
  setTimeout(() => (suppressesClick = false));
});

window.addEventListener(
  "click",
  (event) => {
    if (!suppressesClick || !event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

document.addEventListener("keydown", () => {
  document.body.classList.remove("using-pointer");
  lastPressed = null;
  suppressesClick = false;
});
