// What a screen reader is told.

import { all, words } from "./dom.js";

const announcer = document.querySelector("#announcer");

export function announce(text) {
  // A new node is spoken even when its words are the same as the last.
  const line = document.createElement("span");
  line.textContent = text;
  announcer.textContent = "";
  announcer.append(line);
}

export function handInWords() {
  const label = (element) => element.getAttribute("aria-label");
  const loose = all("#hand [data-card] .card").filter((card) => !card.closest("[data-meld]"));
  const sentences = [
    ...all("#hand [data-meld]").map((meld) => `${label(meld)}.`),
    loose.length ? words.loose.replace("{cards}", loose.map(label).join(", ")) : words.noneLoose,
  ];
  return sentences.join(" ");
}

function news() {
  const sentences = all("[data-spoken]").map((part) =>
    part.textContent.trim().replace(/\s+/g, " "),
  );
  return sentences.map((text) => (/[.!?]$/.test(text) ? text : `${text}.`)).join(" ");
}

let lastNews = news();

// A redraw that nobody asked for is announced only if it brings something new. A new hand is read
// out first, since nothing can be decided without it.
export function announceNews(wasAsked, isNewHand) {
  if (wasAsked || news() !== lastNews) announce(isNewHand ? `${handInWords()} ${news()}` : news());
  lastNews = news();
}
