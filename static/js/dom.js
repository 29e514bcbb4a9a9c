// The parts of the page that several scripts use.

export const main = document.querySelector("#main");
export const dialog = document.querySelector("#dialog");
// The scripts' sentences, which the page has translated.
export const words = document.querySelector("#words").dataset;

export const find = (selector) => main.querySelector(selector);
export const all = (selector) => [...main.querySelectorAll(selector)];
export const box = (element) => element.getBoundingClientRect();
export const hasSetting = (name) => document.documentElement.classList.contains(name);

export function isInside({ x, y }, { left, right, top, bottom }, slack = 0) {
  return x >= left - slack && x <= right + slack && y >= top - slack && y <= bottom + slack;
}

// Everything outside an open dialog is inert and lies under it, so what floats must move into it.
export function keepOnTop(element) {
  const parent = dialog.open ? dialog : document.body;
  if (element.parentNode !== parent) parent.append(element);
}
