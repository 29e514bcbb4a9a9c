// In the dialog, a setting takes effect as it is chosen, and is saved at once.

import { isAnswered, post } from "./connection.js";

const root = document.documentElement;
let saving = null;
let unsavedForm = null;

// Each request holds every setting, so it replaces one that is still on its way.
function save(form) {
  if (saving) saving.abort();
  const xhr = post(form, form.getAttribute("action"), () => save(form));
  xhr.addEventListener("load", () => {
    if (!isAnswered(xhr)) return;
    unsavedForm = null;
    document.dispatchEvent(new Event("redraw"));
  });
  [saving, unsavedForm] = [xhr, form];
}

// Leaving the page cancels its requests, and the cookie comes with the answer. A beacon outlasts it.
window.addEventListener("pagehide", () => {
  if (!unsavedForm) return;
  navigator.sendBeacon(unsavedForm.getAttribute("action"), new FormData(unsavedForm));
  unsavedForm = null;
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
