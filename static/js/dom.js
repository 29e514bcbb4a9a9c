// Elements and DOM helpers that several scripts use.

export const main = document.querySelector("#main");
export const dialog = document.querySelector("#dialog");
// The translated sentences that the scripts show, from the data attributes of #words.
export const words = document.querySelector("#words").dataset;

export const find = (selector) => main.querySelector(selector);
export const all = (selector) => [...main.querySelectorAll(selector)];
export const rectOf = (element) => element.getBoundingClientRect();
// Each setting that the player has turned on is a class on <html>.
export const hasSetting = (name) => document.documentElement.classList.contains(name);

export function isInside({ x, y }, { left, right, top, bottom }, margin = 0) {
  return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
}

// Moves a floating element into the dialog while that is open, and back to <body> otherwise.
// Everything outside an open modal dialog is inert and is drawn beneath it.
export function keepOnTop(element) {
  const parent = dialog.open ? dialog : document.body;
  if (element.parentNode !== parent) parent.append(element);
}
