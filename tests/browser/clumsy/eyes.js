// Reports what is drawn on the screen, using only bounding boxes and computed styles. It avoids the
// browser's hit testing and the state of the page's scripts, because those are under test.
(() => {
  if (window.eyes) return;
  const NEAR_MISS_PX = 24;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const boxOf = (element) => element.getBoundingClientRect().toJSON();
  const opacity = (element) =>
    element ? getComputedStyle(element).opacity * opacity(element.parentElement) : 1;
  const isDrawn = (element) =>
    element.getBoundingClientRect().width > 4 &&
    getComputedStyle(element).visibility === "visible" &&
    opacity(element) > 0.05;

  function isWithin({ left, right, top, bottom }, radius, x, y) {
    const beyond = (low, high, at) => Math.max(low + radius - at, at - high + radius, 0);
    return Math.hypot(beyond(left, right, x), beyond(top, bottom, y)) <= radius;
  }

  const grown = ({ left, right, top, bottom }, by) => ({
    left: left - by,
    right: right + by,
    top: top - by,
    bottom: bottom + by,
  });

  function isRingedInBlue(element) {
    const { outlineStyle, outlineColor } = getComputedStyle(element);
    return outlineStyle !== "none" && outlineColor === "rgb(127, 212, 255)";
  }

  // Returns the visible cards in painting order, the lowest first.
  function cards() {
    const places = { pile: "#discard", hand: ".table-play #hand", flying: ".in-flight" };
    return Object.entries(places).flatMap(([place, selector]) =>
      all(`${selector} .card`)
        .filter(isDrawn)
        .map((card) => ({
          place,
          name: card.getAttribute("aria-label"),
          box: boxOf(card),
          isLifted: place === "hand" && isRingedInBlue(card.parentNode),
          isSliding: card.closest(".slot, .in-flight").getAnimations().length > 0,
          tag: (card.parentNode.querySelector(".tag") || {}).textContent,
        })),
    );
  }

  // Returns the piles and buttons. A pile looks enabled (`isOffered`) while its label is bold and
  // opaque, and a button while it is opaque and has a background.
  function controls() {
    const piles = all(".table-play .table-pile").map((pile) => {
      const label = pile.querySelector(".label");
      const isOffered = getComputedStyle(label).fontWeight >= 700 && opacity(label) > 0.95;
      const box = boxOf(pile.querySelector(".pile-place, .card"));
      return { id: pile.id, text: label.firstChild.data.trim(), box, radius: 0.08, isOffered };
    });
    const buttons = all(".table-actions button, #ask-hint")
      .filter((button) => button.offsetParent)
      .map((button) => {
        const isFaded = getComputedStyle(button).backgroundColor === "rgba(0, 0, 0, 0)";
        const isOffered = opacity(button) > 0.95 && (button.id === "ask-hint" || !isFaded);
        const text = button.textContent.trim();
        return { id: button.id, text, box: boxOf(button), radius: 0.5, isOffered };
      });
    return [...piles, ...buttons];
  }

  const cardAt = (drawn, x, y) =>
    drawn.filter(({ box }) => isWithin(box, box.width * 0.08, x, y)).pop();
  const controlAt = (drawn, x, y) =>
    drawn.find(({ box, radius }) => isWithin(box, Math.min(box.width, box.height) * radius, x, y));

  let redrawnAt = performance.now();

  function look() {
    const drawn = cards();
    const [turn, pile] = [all("#table [name=turn]")[0], all(".table-play #discard .pile-place")[0]];
    const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    const notInHand = drawn.filter(({ place }) => place !== "hand");
    return {
      at: performance.now(),
      redrawnAt,
      turn: turn ? Number(turn.value) : null,
      size: [innerWidth, innerHeight],
      cards: drawn,
      controls: controls(),
      faceUp: pile ? (cardAt(notInHand, ...middle(boxOf(pile))) || {}).name : null,
      hasDialog: all("dialog[open]").length > 0,
      hasMessage: all(".notice, #connection.shown").some(isDrawn),
      isMoving: document.getAnimations().some(({ playState }) => playState === "running"),
    };
  }

  // Returns the screen, with the card and the control under a point. `isInDoubt` is set if the
  // target is ambiguous: on an edge, just outside a target, under a card's tag or the connection
  // bar, or near a sliding card, which has moved since the frame that the player saw.
  function lookAt({ clientX: x, clientY: y }) {
    const screen = look();
    const under = (x, y) => [cardAt(screen.cards, x, y), controlAt(screen.controls, x, y)];
    const [card, control] = under(x, y);
    const isSame = ([otherCard, otherControl]) => otherCard === card && otherControl === control;
    const nearby = [-2, 2].flatMap((by) => [under(x + by, y), under(x, y + by)]);
    const covers = all("#hand .tag, #connection.shown").filter(isDrawn);
    const isCovered = covers.some((each) => isWithin(boxOf(each), 0, x, y));
    const isPassed = ({ isSliding, box }) => isSliding && isWithin(grown(box, 100), 0, x, y);
    // A browser redirects a touch on the empty background to a nearby control.
    const isClose = ({ box }) => isWithin(grown(box, NEAR_MISS_PX), 0, x, y);
    const isNearMiss = !card && !control && [...screen.cards, ...screen.controls].some(isClose);
    const isInDoubt =
      isNearMiss || isCovered || !nearby.every(isSame) || screen.cards.some(isPassed);
    return { ...screen, x, y, card, control, isInDoubt };
  }

  // Record the screen in the event handler of each press, so that a busy machine cannot delay it.
  const seen = [];
  const note = (kind, point) => seen.push({ kind, ...lookAt(point) });
  const noteTouch = (kind) => (event) => note(kind, event.changedTouches[0]);
  addEventListener(
    "touchstart",
    (event) => {
      noteTouch("down")(event);
      // The element may have left the page by the time that the finger lifts.
      event.target.addEventListener("touchend", noteTouch("up"), { capture: true, once: true });
    },
    true,
  );
  for (const kind of ["down", "up"]) {
    const isEcho = ({ sourceCapabilities: source }) => source && source.firesTouchEvents;
    addEventListener(`mouse${kind}`, (event) => isEcho(event) || note(kind, event), true);
  }
  for (const type of ["htmx:afterSettle", "close"]) {
    addEventListener(type, () => (redrawnAt = performance.now()), true);
  }

  window.eyes = { look: () => ({ ...look(), presses: seen.splice(0) }) };
})();
