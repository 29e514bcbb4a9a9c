// Lists the layout faults that make a hand hard to read, such as melds that are too close together
// or a card whose rank is covered.
(selector) => {
  const LEAST_FELT = 6;
  const GROUPS = ".meld, .lay-offs, .loose";
  const faults = new Set();
  const box = (element) => element.getBoundingClientRect();
  const ranks = (element) => [...element.querySelectorAll(".card b")];
  const name = (element) => ranks(element).map((rank) => rank.textContent);
  const distance = (a, b) =>
    Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);

  for (const hand of document.querySelectorAll(selector)) {
    const cards = [...hand.querySelectorAll(".card")];
    const groupOf = (card) => card.closest(GROUPS) || hand;
    for (const group of hand.querySelectorAll(GROUPS)) {
      const { left, right } = box(group);
      if (left < 0 || right > innerWidth) faults.add(`${name(group)} is off the screen`);
      for (const card of cards) {
        const other = groupOf(card) === hand ? card : groupOf(card);
        if (other !== group && distance(box(group), box(other)) < LEAST_FELT)
          faults.add(`${name(group)} is too near ${name(other)}`);
        if (other === group && (box(card).left < left || box(card).right > right + 0.1))
          faults.add(`${name(card)} lies over the outline of ${name(group)}`);
      }
    }
    const loose = hand.querySelector(".loose");
    if (loose) {
      const [deadwood, total] = [loose, hand.parentElement.querySelector(".side-total")].map(box);
      const isUnder = total.right > deadwood.left && total.left < deadwood.right;
      if (!isUnder || distance(deadwood, total) > total.height)
        faults.add(`${name(loose)} is far from its total`);
    }
    cards.forEach((card, index) => {
      const range = document.createRange();
      range.selectNodeContents(card.querySelector("b"));
      const rank = box(range);
      if (cards.slice(index + 1).some((later) => distance(rank, box(later)) < -1))
        faults.add(`the rank of ${name(card)} is covered`);
    });
  }
  return [...faults];
};
