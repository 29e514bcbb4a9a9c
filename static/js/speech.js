// What a screen reader is told.

import { all } from "./dom.js";

const announcer = document.querySelector("#announcer");

export function announce(text) {
  // A new node is spoken even when its words are the same as the last.
  const line = document.createElement("span");
  line.textContent = text;
  announcer.textContent = "";
  announcer.append(line);
}

function news() {
  const sentences = all("[data-spoken]").map((part) =>
    part.textContent.trim().replace(/\s+/g, " "),
  );
  return sentences.map((text) => (/[.!?]$/.test(text) ? text : `${text}.`)).join(" ");
}

let lastNews = news();

// A redraw that nobody asked for is announced only if it brings something new.
export function announceNews(wasAsked) {
  if (wasAsked || news() !== lastNews) announce(news());
  lastNews = news();
}
