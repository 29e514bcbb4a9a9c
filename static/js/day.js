// Everything that depends on the player's time zone, which only the browser knows.

const COOKIE_MAX_AGE_SECONDS = 400 * 24 * 60 * 60;
// A timer set for midnight would be late after the device has slept, so the clock is read often.
const READ_CLOCK_EVERY_MS = 10000;

const minutesEastOfUtc = () => -new Date().getTimezoneOffset();

// The server uses this cookie to date games and hands in the player's time zone.
function saveUtcOffset() {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  const attributes = `Max-Age=${COOKIE_MAX_AGE_SECONDS}; Path=/; SameSite=Lax${secure}`;
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has no Cookie Store before 18.4.
  document.cookie = `utc_offset=${minutesEastOfUtc()}; ${attributes}`;
}

// Updates the cookie only if it exists. It is created only by posting a form, so someone who only
// reads gets no cookie, and "Delete everything" leaves none.
function renewUtcOffset() {
  if (/(^|; )utc_offset=/.test(document.cookie)) saveUtcOffset();
}

// Captions the day's score "Today" while that is true, and with its date afterwards.
function updateDayCaption() {
  const caption = document.querySelector("#score [data-day]");
  if (!caption) return;
  const today = new Date(Date.now() + minutesEastOfUtc() * 60000).toISOString().slice(0, 10);
  const name = caption.dataset.day === today ? caption.dataset.today : caption.dataset.date;
  if (caption.textContent !== name) caption.textContent = name;
}

function syncWithClock() {
  renewUtcOffset();
  updateDayCaption();
}

document.addEventListener(
  "submit",
  ({ target }) => {
    if (target.method === "post") saveUtcOffset();
  },
  true,
);
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") saveUtcOffset();
});

syncWithClock();
document.addEventListener("visibilitychange", syncWithClock);
window.addEventListener("pageshow", syncWithClock);
document.addEventListener("htmx:afterSwap", updateDayCaption);
setInterval(updateDayCaption, READ_CLOCK_EVERY_MS);
