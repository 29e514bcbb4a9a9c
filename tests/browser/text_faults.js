// Lists the text on the page that is too small, is cut off, or lies on other text or on a card.
() => {
  const smallest = document.documentElement.matches(".large-print") ? 15 : 12;
  const root = document.querySelector("dialog[open]") || document.body;
  const faults = new Set();
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isFolded = (element) => element.closest("details:not([open]) > :not(summary)");
  const isShown = (element) =>
    element.getClientRects().length &&
    getComputedStyle(element).visibility === "visible" &&
    !isFolded(element);
  const isSticky = (element) => getComputedStyle(element).position === "sticky";

  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const { data, parentElement: element } = walker.currentNode;
    if (!data.trim() || element.closest(".spoken, textarea, option") || !isShown(element)) continue;
    const name = `"${data.trim().slice(0, 30)}" in ${element.localName}.${element.classList}`;
    const scale = element.getScreenCTM ? element.getScreenCTM().a : 1;
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    if (size < smallest - 0.05) faults.add(`${name} is ${size.toFixed(1)} px`);
    // The welcome page's cards overlap by design, and sticky elements float over the page.
    if (element.closest(".welcome-cards") || isSticky(element) || isSticky(element.parentElement))
      continue;
    // A hint that is too long for its box scrolls, so skip the lines that are out of view.
    const scroller = element.closest("[data-hint] .table-message");
    range.selectNodeContents(walker.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      if (scroller && top > scroller.getBoundingClientRect().bottom - height / 2) continue;
      // The box of a line is taller than its letters.
      lines.push({
        element,
        name,
        left,
        right,
        top: top + height / 5,
        bottom: bottom - height / 5,
      });
    }
  }

  const cards = [...root.querySelectorAll(".card")].map((card) => [
    card,
    card.getBoundingClientRect(),
  ]);
  lines.forEach((line, index) => {
    const holder = line.element.closest(
      ".button, .result-ribbon, .card, #score, #result, .panel, dialog, body",
    );
    const { left, right, top, bottom } = holder.getBoundingClientRect();
    const isOutside =
      line.left < Math.max(0, left) - 1 || line.right > Math.min(innerWidth, right) + 1;
    if (isOutside || line.top < top - 1 || line.bottom > bottom + 1)
      faults.add(`${line.name} is cut off`);
    for (const other of lines.slice(0, index)) {
      if (other.element !== line.element && overlap(line, other))
        faults.add(`${line.name} overlaps ${other.name}`);
    }
    const liesOnCard =
      !line.element.closest(".card, .tag, .stock-count, .opponent-level") &&
      cards.some(([, box]) => overlap(line, box));
    if (liesOnCard) faults.add(`${line.name} lies on a card`);
  });

  for (const each of [document.documentElement, root, ...root.querySelectorAll("*")]) {
    if (
      each.scrollWidth <= each.clientWidth + 1 ||
      each.matches(".spoken, .spoken *, .card, svg, svg *, input, textarea")
    )
      continue;
    const hidesSome =
      each === document.documentElement || getComputedStyle(each).overflowX !== "visible";
    if (hidesSome) faults.add(`${each.cloneNode().outerHTML.slice(0, 40)} is wider than its room`);
  }
  return [...faults];
};
