// Announcements for screen readers.

import { all, words } from "./dom.js";

const announcer = document.querySelector("#announcer");

export function announce(text) {
  // A new element is announced even when its text is the same as the previous announcement.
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

function spokenText() {
  const sentences = all("[data-spoken]").map((part) =>
    part.textContent.trim().replace(/\s+/g, " "),
  );
  return sentences.map((text) => (/[.!?]$/.test(text) ? text : `${text}.`)).join(" ");
}

let lastSpokenText = spokenText();

// Announces the elements marked data-spoken. A background redraw is announced only if their text
// changed. After a deal the cards are read out first, since the player can decide nothing without
// them.
export function announceChanges(isPlayerAction, isNewHand) {
  if (isPlayerAction || spokenText() !== lastSpokenText)
    announce(isNewHand ? `${handInWords()} ${spokenText()}` : spokenText());
  lastSpokenText = spokenText();
}
