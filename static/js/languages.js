// Makes the language switch return to the right page. Only the browser knows which page is under
// the menu dialog, and which step of a review or a lesson the URL has reached.

const dialog = document.querySelector("#dialog");
const homePath = document.querySelector(".site-brand").pathname;

const pageSwitch = () => document.querySelector("#main .languages, footer .languages");

function returnQuery() {
  const path = location.pathname.slice(homePath.length - 1);
  // When the menu is a whole page, its `next` parameter holds the page to return to.
  const openedFrom = new URLSearchParams(location.search).get("next");
  const page = openedFrom || `/${document.documentElement.lang}${path}${location.search}`;
  return `next=${encodeURIComponent(page)}`;
}

// Only the page's own language switch keeps what was typed in the page's form, so a copy of it
// replaces the menu's switch.
dialog.addEventListener("htmx:afterSwap", () => {
  const [inTheMenu, onThePage] = [dialog.querySelector(".languages"), pageSwitch()];
  if (!inTheMenu || !onThePage) return;
  onThePage.style.visibility = "";
  inTheMenu.replaceWith(onThePage.cloneNode(true));
  onThePage.style.visibility = "hidden";
});

dialog.addEventListener("close", () => {
  if (pageSwitch()) pageSwitch().style.visibility = "";
});

document.addEventListener(
  "click",
  (event) => {
    const fullPageMenuLink =
      !(dialog.showModal && window.htmx) && event.target.closest("#open-menu");
    const link = fullPageMenuLink || event.target.closest(".languages a");
    if (link) link.search = returnQuery();
    // Keep the click from htmx, which would open the URL that the link had when the page loaded.
    if (fullPageMenuLink) event.stopPropagation();
  },
  true,
);
