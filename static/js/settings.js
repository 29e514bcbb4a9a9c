// In the dialog, a setting takes effect as it is chosen, and is saved at once.

import { hasUsableResponse, post } from "./connection.js";

const root = document.documentElement;
const SLOW_PAGE_MS = 5000;
let saveRequest = null;
let changedForm = null;
let savedAt = 0;

// Each request carries every setting, so a new one can cancel one that is still pending.
function save(form) {
  if (saveRequest) saveRequest.abort();
  const xhr = post(form, form.getAttribute("action"), () => save(form));
  xhr.addEventListener("load", () => {
    if (!hasUsableResponse(xhr)) return;
    savedAt = performance.now();
    document.dispatchEvent(new Event("redraw"));
  });
  [saveRequest, changedForm, savedAt] = [xhr, form, Number.POSITIVE_INFINITY];
}

// Settings are stored in a cookie that the response sets. Leaving the page cancels a pending save,
// and a page that was requested just before the response would renew the old cookie. So after a
// recent change, send the settings again in a beacon, which goes out later than both.
window.addEventListener("pagehide", () => {
  if (!changedForm || performance.now() - savedAt > SLOW_PAGE_MS) return;
  navigator.sendBeacon(changedForm.getAttribute("action"), new FormData(changedForm));
  changedForm = null;
});

document.addEventListener("change", ({ target: { form } }) => {
  if (!form || !form.matches("[data-saves-at-once]")) return;
  const chosen = [...form.querySelectorAll(":checked")].map((input) => input.value);
  root.className = chosen.filter(Boolean).join(" ");
  save(form);
});

// The settings form may have been fetched before the last change was saved, so set its inputs from
// the classes on <html>.
document.addEventListener("panel-shown", ({ target }) => {
  if (!saveRequest) return;
  for (const input of target.querySelectorAll("[data-saves-at-once] label input")) {
    // An empty value is a radio group's default. It comes first, so a later match overrides it.
    input.checked = !input.value || root.classList.contains(input.value);
  }
});
