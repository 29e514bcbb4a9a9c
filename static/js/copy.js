// The button that copies the link for sharing a deal. It stays hidden without the Clipboard API.

const button = document.getElementById("copy");
const say = (text) => (document.getElementById("copied").textContent = text);

if (navigator.clipboard) {
  button.hidden = false;
  button.addEventListener("click", () =>
    navigator.clipboard.writeText(document.getElementById("link").textContent).then(
      () => say(button.dataset.copied),
      () => say(button.dataset.refused),
    ),
  );
}
