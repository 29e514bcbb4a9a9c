// In the dialog, a setting takes effect as it is chosen, and is saved at once.

import { isAnswered, post } from "./connection.js";

const root = document.documentElement;
const SLOW_PAGE_MS = 5000;
let saving = null;
let changedForm = null;
let savedAt = 0;

// Each request holds every setting, so it replaces one that is still on its way.
function save(form) {
  if (saving) saving.abort();
  const xhr = post(form, form.getAttribute("action"), () => save(form));
  xhr.addEventListener("load", () => {
    if (!isAnswered(xhr)) return;
    savedAt = performance.now();
    document.dispatchEvent(new Event("redraw"));
  });
  [saving, changedForm, savedAt] = [xhr, form, Number.POSITIVE_INFINITY];
}

// The cookie comes with the answer. Leaving the page cancels the request, and a page that was asked
// for just before the answer renews the old cookie. A beacon comes after both.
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

// The form may have been fetched before the last change was saved.
document.addEventListener("panel-shown", ({ target }) => {
  if (!saving) return;
  for (const input of target.querySelectorAll("[data-saves-at-once] label input")) {
    // The empty value is a default, which comes first, so a later choice replaces it.
    input.checked = !input.value || root.classList.contains(input.value);
  }
});
