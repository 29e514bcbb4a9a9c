// The language switch.

const dialog = document.querySelector("#dialog");
const home = document.querySelector(".brand").pathname;

// The server cannot see which page a dialog is over, so the language switch is told here.
dialog.addEventListener("click", ({ target }) => {
  const link = target.closest(".languages a");
  const page = location.pathname.slice(home.length - 1) + location.search;
  if (link) link.search = `next=${encodeURIComponent(page)}`;
});

const thisPage = () =>
  location.pathname.slice(document.querySelector(".brand").pathname.length - 1) + location.search;
const firstPage = thisPage();

// The address changes with no new page, so the language switch is told where to come back to.
document.addEventListener("click", ({ target }) => {
  const page = thisPage();
  if (target.matches("footer .languages a") && page !== firstPage)
    target.search = `next=${encodeURIComponent(page)}`;
});
