// Keeps the language switch in step with what only the browser knows: which page lies under the
// menu, and which step of a review or a lesson the address has reached.

const dialog = document.querySelector("#dialog");
const home = document.querySelector(".site-brand").pathname;

const switchOnThePage = () => document.querySelector("#main .languages, footer .languages");

function queryToComeBack() {
  const path = location.pathname.slice(home.length - 1);
  // A menu that is a page of its own has been told where to go back to.
  const openedFrom = new URLSearchParams(location.search).get("next");
  const page = openedFrom || `/${document.documentElement.lang}${path}${location.search}`;
  return `next=${encodeURIComponent(page)}`;
}

// Only the page's own switch knows of its unsent form, so that one stands in the menu instead.
dialog.addEventListener("htmx:afterSwap", () => {
  const [inTheMenu, onThePage] = [dialog.querySelector(".languages"), switchOnThePage()];
  if (!inTheMenu || !onThePage) return;
  onThePage.style.visibility = "";
  inTheMenu.replaceWith(onThePage.cloneNode(true));
  onThePage.style.visibility = "hidden";
});

dialog.addEventListener("close", () => {
  if (switchOnThePage()) switchOnThePage().style.visibility = "";
});

document.addEventListener(
  "click",
  (event) => {
    const menuAsAPage = !(dialog.showModal && window.htmx) && event.target.closest("#open-menu");
    const link = menuAsAPage || event.target.closest(".languages a");
    if (link) link.search = queryToComeBack();
    if (menuAsAPage) event.stopPropagation(); // htmx would open the address that it read at first.
  },
  true,
);
