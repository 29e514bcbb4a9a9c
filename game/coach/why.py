"""Picks the one difference between two moves' facts that says why the first is better."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.coach.facts import Facts, points_needed
from game.engine.cards import Card, Cards
from game.engine.melds import arrange, completions, deadwood_after_taking, extensions
from game.engine.moves import TAKE
from game.opponent.principles.keys import Principle

# A lower chance than this, in percent, is no reason for anything.
_TELLING_CHANCE = 15
_CLEARLY_LIKELIER = 3
_LEAST_CUT, _SMALL_GAIN = 3, 5
_SMALL_WIN = 10
# These say about how much deadwood each difference is worth, so that the widest can be named.
_A_MELD_CARD, _A_KNOCK_CARD, _A_GIN_CARD, _A_GIFT = 2.0, 0.5, 6.0, 30.0


class Why(Enum):
    """game/web/advice/reasons.py has the sentence for each."""

    ONLY_MOVE = auto()
    LAST_TURN = auto()
    FIGURES = auto()
    LIKELIER_GIN = auto()

    TAKE_FOR_GIN = auto()
    TAKE_TO_KNOCK = auto()
    TAKE_TO_MELD = auto()
    TAKE_LOW_CARD = auto()
    NO_MELD = auto()
    MELD_AT_A_PRICE = auto()
    SMALL_GAIN = auto()
    NO_GAIN = auto()

    HIGHEST = auto()
    NONE_HIGHER = auto()
    HIGHER_ARE_LIVE = auto()
    COUNTS_MORE = auto()
    IN_A_MELD = auto()
    SPLITS_A_PAIR = auto()
    LIVE = auto()
    MORE_MELD_CARDS = auto()
    MORE_KNOCK_CARDS = auto()
    MORE_GIN_CARDS = auto()
    FEEDS = auto()
    SAFE = auto()
    SAFER = auto()
    UNWANTED = auto()

    GIN = auto()
    LOWER_KNOCK = auto()
    FEWER_LAYOFFS = auto()
    LAST_CHANCE = auto()
    ENOUGH_TO_WIN = auto()
    SURE_KNOCK = auto()
    SAFE_KNOCK = auto()
    RISKY_KNOCK = auto()
    UNDERCUT_RISK = auto()
    BETTER_DEAD = auto()
    GIN_CARDS = auto()
    UNDERCUT_LATER = auto()


_PRINCIPLES = {
    Principle.MAKE_MELDS: (Why.TAKE_TO_MELD, Why.IN_A_MELD),
    Principle.SHED_HIGH_CARDS: (
        Why.HIGHEST,
        Why.NONE_HIGHER,
        Why.COUNTS_MORE,
        Why.TAKE_LOW_CARD,
        Why.LOWER_KNOCK,
    ),
    Principle.KEEP_LIVE_CARDS: (
        Why.HIGHER_ARE_LIVE,
        Why.SPLITS_A_PAIR,
        Why.LIVE,
        Why.MORE_MELD_CARDS,
    ),
    Principle.TAKE_ONLY_MELDS: (Why.NO_MELD, Why.MELD_AT_A_PRICE, Why.SMALL_GAIN, Why.NO_GAIN),
    Principle.DONT_FEED: (Why.FEEDS,),
    Principle.THROW_SAFE_CARDS: (Why.SAFE, Why.SAFER, Why.UNWANTED),
    Principle.KNOCK_EARLY: (
        Why.TAKE_TO_KNOCK,
        Why.MORE_KNOCK_CARDS,
        Why.SURE_KNOCK,
        Why.SAFE_KNOCK,
    ),
    Principle.WAIT_FOR_UNDERCUT: (Why.UNDERCUT_RISK, Why.UNDERCUT_LATER),
    Principle.GO_FOR_GIN: (
        Why.GIN,
        Why.TAKE_FOR_GIN,
        Why.GIN_CARDS,
        Why.MORE_GIN_CARDS,
        Why.LIKELIER_GIN,
    ),
    Principle.PLAY_TO_THE_SCORE: (Why.ENOUGH_TO_WIN,),
}


class Case(NamedTuple):
    """A reason, and the cards that it speaks of."""

    why: Why
    cards: Cards = Cards()

    @property
    def is_visible(self) -> bool:
        """Whether a player could find the reason, and not only in the expert's estimates."""
        return self.why not in (Why.FIGURES, Why.LIKELIER_GIN)

    @property
    def principle(self) -> Principle | None:
        return next((key for key, whys in _PRINCIPLES.items() if self.why in whys), None)


_Gap = tuple[float, Case]


def case_between(
    move: Facts, other: Facts, wanted: Callable[[Card], float], teaches: Principle | None = None
) -> Case:
    """`wanted` is the chance that the other side could use a card.

    Where two discards differ in several ways, a lesson gets the one that it `teaches`.
    """
    if move.is_gin and (not other.is_gin or move.bonus > other.bonus):
        return Case(Why.TAKE_FOR_GIN if move.move == TAKE else Why.GIN)
    if move.move == TAKE:
        found = _for_taking(move, other)
    elif other.move == TAKE:
        found = _for_leaving(move, other)
    elif move.knocks:
        found = _for_knocking(move, other)
    elif other.knocks:
        found = _for_waiting(move, other)
    else:
        cases = _for_discarding(move, other, wanted)
        found = _widest(
            [each for each in cases if teaches and each[1].principle is teaches] or cases
        )
    is_likelier = move.goes_gin >= max(_TELLING_CHANCE, other.goes_gin + _CLEARLY_LIKELIER)
    return found or Case(Why.LIKELIER_GIN if is_likelier else Why.FIGURES)


def plain_case(move: Facts) -> Case | None:
    """The few words for a discard that any sound player would make. They need no other move."""
    card, loose = move.thrown, arrange(move.position.held).loose
    if not card or card not in loose or move.position.public.is_last_turn:
        return None
    higher = [move.cards_to_meld(each) for each in loose if each.points > card.points]
    if not higher:
        is_top = all(each.rank < card.rank for each in loose - card)
        return Case(Why.HIGHEST if is_top else Why.NONE_HIGHER)
    return Case(Why.HIGHER_ARE_LIVE) if all(higher) else None


def _for_taking(take: Facts, leave: Facts) -> Case | None:
    is_loose = take.position.public.pile[-1] in take.arrangement.loose
    if take.deadwood < leave.deadwood and not is_loose and leave.draws_again:
        return Case(Why.TAKE_TO_MELD)
    if take.knocks:
        return Case(Why.TAKE_TO_KNOCK)
    found = list(_better_draws(take, leave))
    if take.deadwood + _LEAST_CUT <= leave.deadwood:
        found.append((leave.deadwood - take.deadwood, Case(Why.TAKE_LOW_CARD)))
    return _widest(found)


def _for_leaving(leave: Facts, take: Facts) -> Case | None:
    top, now = leave.position.public.pile[-1], leave.arrangement
    if not leave.draws_again:
        return _for_waiting(leave, take)
    if take.knocks and len(leave.gin_cards) > 1:
        return Case(Why.GIN_CARDS, leave.gin_cards)
    if top not in completions(leave.kept):
        return Case(Why.NO_MELD)
    gain = leave.deadwood - deadwood_after_taking(leave.kept, top)
    if top not in completions(now.loose) | Cards.of(map(extensions, now.melds)):
        return Case(Why.MELD_AT_A_PRICE)
    return Case(Why.SMALL_GAIN if gain > 0 else Why.NO_GAIN) if gain <= _SMALL_GAIN else None


def _for_knocking(knock: Facts, other: Facts) -> Case | None:
    if other.knocks:
        if knock.deadwood < other.deadwood:
            return Case(Why.LOWER_KNOCK)
        is_fewer = len(knock.layoff_cards) < len(other.layoff_cards)
        return Case(Why.FEWER_LAYOFFS) if is_fewer else None
    if knock.position.public.is_last_turn:
        return Case(Why.LAST_CHANCE)
    if 0 < points_needed(knock.position) <= max(_SMALL_WIN, knock.points):
        return Case(Why.ENOUGH_TO_WIN)
    if knock.is_undercut <= 1:
        return Case(Why.SURE_KNOCK)
    return Case(Why.SAFE_KNOCK if knock.is_undercut < _TELLING_CHANCE else Why.RISKY_KNOCK)


def _for_waiting(wait: Facts, knock: Facts) -> Case | None:
    risk = knock.is_undercut
    if wait.position.public.is_last_turn:
        return Case(Why.BETTER_DEAD) if risk >= _TELLING_CHANCE else None
    if len(wait.gin_cards) > 1 and wait.goes_gin >= max(risk, wait.undercuts):
        return Case(Why.GIN_CARDS, wait.gin_cards)
    # A knock that is undercut loses what it might have won, so that risk counts twice.
    chances = (
        (risk, 2, Why.UNDERCUT_RISK),
        (wait.undercuts, 1, Why.UNDERCUT_LATER),
        (wait.goes_gin, 1, Why.LIKELIER_GIN),
    )
    return _widest([(n * times, Case(why)) for n, times, why in chances if n >= _TELLING_CHANCE])


def _for_discarding(move: Facts, other: Facts, wanted: Callable[[Card], float]) -> list[_Gap]:
    card, kept, public = move.thrown, other.thrown, move.position.public
    assert card
    assert kept
    if move.ends_hand:
        return [(0, Case(Why.LAST_TURN))]
    found, saved = list[_Gap](), other.deadwood - move.deadwood
    if saved > 0 and kept not in move.arrangement.loose:
        return [(saved, Case(Why.IN_A_MELD))]
    if saved > 0:
        # Where only gin ends a hand, deadwood counts only when the hand is lost.
        found.append((saved if public.knock_limit else saved / 3, Case(Why.COUNTS_MORE)))
    for gap, case in _better_draws(move, other):
        # Less deadwood brings a knock nearer by itself, and is the simpler thing to say.
        if not (case.why is Why.MORE_KNOCK_CARDS and saved > 0):
            found.append((gap, case))
    ours, theirs = move.cards_to_meld(kept), other.cards_to_meld(card)
    if len(ours) > len(theirs) and (live := _live(move, card, kept, has_rival=bool(theirs))):
        found.insert(0, (_A_MELD_CARD * (len(ours) + 1), live))
    if (safer := _safer(move, other, card, kept)) and (gift := wanted(kept) - wanted(card)) > 0:
        found.append((_A_GIFT * gift, safer))
    return found


def _live(move: Facts, card: Card, kept: Card, has_rival: bool) -> Case | None:
    cards = move.cards_to_meld(kept)
    if card.rank != kept.rank:
        return None if has_rival else Case(Why.LIVE, cards)
    is_pair = sum(each.rank == kept.rank for each in move.position.held) == 2
    loose = move.arrangement.loose - kept
    partners = [each for each in loose if completions(Cards.of([each, kept])) & cards]
    return Case(Why.SPLITS_A_PAIR, Cards.of(partners[:1])) if is_pair and partners else None


def _better_draws(move: Facts, other: Facts) -> Iterator[_Gap]:
    for why, worth, ours, theirs in (
        (Why.MORE_GIN_CARDS, _A_GIN_CARD, move.gin_cards, other.gin_cards),
        (Why.MORE_MELD_CARDS, _A_MELD_CARD, move.meld_cards, other.meld_cards),
        (Why.MORE_KNOCK_CARDS, _A_KNOCK_CARD, move.knock_cards, other.knock_cards),
    ):
        may_knock_already = move.deadwood <= move.position.public.knock_limit
        if len(ours) > len(theirs) and not (why is Why.MORE_KNOCK_CARDS and may_knock_already):
            yield worth * (len(ours) - len(theirs)), Case(why, ours)


def _safer(move: Facts, other: Facts, card: Card, kept: Card) -> Case | None:
    if len(other.feeds) > len(move.feeds):
        return Case(Why.FEEDS, other.feeds)
    if len(move.ways_to_use) < len(other.ways_to_use):
        return Case(Why.SAFER if move.ways_to_use else Why.SAFE)
    if len(move.ways_to_use) > len(other.ways_to_use) or not move.ways_to_use:
        return None
    position = move.position
    threw = position.public.clues_about(position.seat.other).threw
    near, near_kept = (_beside(each, threw - position.held) for each in (card, kept))
    return Case(Why.UNWANTED, Cards.of(near[:2])) if near and not near_kept else None


def _beside(card: Card, cards: Cards) -> list[Card]:
    """Those of the same rank, and its neighbours in its suit."""
    gaps = ((each, abs(each.rank - card.rank), each.suit == card.suit) for each in cards)
    return [each for each, gap, is_suited in gaps if not gap or (is_suited and gap == 1)]


def _widest(found: list[_Gap]) -> Case | None:
    return max(found, key=lambda each: each[0])[1] if found else None
