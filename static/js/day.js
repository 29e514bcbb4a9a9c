// What depends on the player's own calendar, which only the browser knows.

const main = document.querySelector("#main");

// The server dates a game by the player's offset from UTC, in minutes east. It is never stored.
const utcOffset = () => -new Date().getTimezoneOffset();
const startsGame = (address) =>
  /\/(new|again|play)$/.test(new URL(address, location.href).pathname);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post" && startsGame(detail.path)) detail.parameters.utc_offset = utcOffset();
});

document.addEventListener("submit", ({ target: form, defaultPrevented: isSentByHtmx }) => {
  // A field named "action" hides form.action, so read the attribute.
  if (isSentByHtmx || form.method !== "post" || !startsGame(form.getAttribute("action") || ""))
    return;
  const field = form.elements.utc_offset || form.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name: "utc_offset", value: utcOffset() });
});

// The day's tally says "today" only by the player's own calendar.
function nameToday() {
  const today = new Date(Date.now() + utcOffset() * 60000).toISOString().slice(0, 10);
  const caption = main.querySelector(`[data-day="${today}"]`);
  if (caption) caption.textContent = caption.dataset.today;
}

nameToday();
main.addEventListener("htmx:afterSwap", nameToday);
