// What depends on the player's own calendar, which only the browser knows.

const COOKIE_SECONDS = 400 * 24 * 60 * 60;
// A timer set for midnight would be late after the device has slept, so the clock is read often.
const READ_CLOCK_EVERY_MS = 10000;

const minutesEastOfUtc = () => -new Date().getTimezoneOffset();

// The server dates games and hands by this cookie.
function saveOffset() {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: Safari has no Cookie Store before 18.4.
  document.cookie = `utc_offset=${minutesEastOfUtc()}; Max-Age=${COOKIE_SECONDS}; Path=/; SameSite=Lax${secure}`;
}

// Only posting a form makes the cookie, so a reader gets none, and "Delete everything" leaves none.
function renewOffset() {
  if (/(^|; )utc_offset=/.test(document.cookie)) saveOffset();
}

// The day's tally says "today" while that is true, and gives its date otherwise.
function nameTheDay() {
  const caption = document.querySelector("#score [data-day]");
  if (!caption) return;
  const today = new Date(Date.now() + minutesEastOfUtc() * 60000).toISOString().slice(0, 10);
  const name = caption.dataset.day === today ? caption.dataset.today : caption.dataset.date;
  if (caption.textContent !== name) caption.textContent = name;
}

function catchUpWithTheClock() {
  renewOffset();
  nameTheDay();
}

document.addEventListener(
  "submit",
  ({ target }) => {
    if (target.method === "post") saveOffset();
  },
  true,
);
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") saveOffset();
});

catchUpWithTheClock();
document.addEventListener("visibilitychange", catchUpWithTheClock);
window.addEventListener("pageshow", catchUpWithTheClock);
document.addEventListener("htmx:afterSwap", nameTheDay);
setInterval(nameTheDay, READ_CLOCK_EVERY_MS);
