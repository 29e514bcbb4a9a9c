"""Draws whole hands that the other side could hold, by importance sampling.

A hand's chance is in proportion to the exponential of its score, which is a sum of terms that the
belief network gives. Cards that are drawn one by one would seldom meld, so up to three melds are
drawn first, and loose cards then fill the hand. A weight makes up for how each hand was drawn.
"""

from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np

from game.engine.rules import HAND_SIZE
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import Bools, Floats, Ints, above, below, completions, has, ones
from game.opponent.batch.solver import Solved, solve

# There is a term for each card that is loose, is in a run, is in a set, or would make a meld with
# two of the hand's; for the number of loose cards; and for the deadwood, up to each of these.
_DEADWOOD_STEPS = np.array([*range(11), 13, 16, 20, 25, 30, 37, 45, 55])
LOOSE, IN_MELDS, NEARLY = slice(0, 52), slice(52, 156), slice(156, 208)
LOOSE_COUNT = slice(NEARLY.stop, NEARLY.stop + HAND_SIZE + 1)
DEADWOOD = slice(LOOSE_COUNT.stop, LOOSE_COUNT.stop + len(_DEADWOOD_STEPS) + 1)
CARD_TERMS, TERMS = NEARLY.stop, DEADWOOD.stop

_RUNS = [
    (1 << length) - 1 << 13 * suit + rank
    for suit in range(4)
    for length in range(3, HAND_SIZE + 1)
    for rank in range(14 - length)
]
_SETS = [
    sum(1 << 13 * suit + rank for suit in suits)
    for rank in range(13)
    for size in (3, 4)
    for suits in combinations(range(4), size)
]
MELDS = np.array([*_RUNS, *_SETS])
_IN_RUN = np.array([*_RUNS, *[0] * len(_SETS)])
_CARDS = ones(MELDS).T
_CARDS_BY_KIND = np.hstack([ones(_IN_RUN), ones(MELDS ^ _IN_RUN)]).T
_MOST_MELDS, _FEWEST_EXTENDED = 3, 32
_LOG_CHOOSE = np.array(
    [[np.log(comb(m, n)) if n <= m else -np.inf for n in range(HAND_SIZE + 1)] for m in range(53)],
    np.float32,
)
_PLACES = np.arange(HAND_SIZE, dtype=np.float32)
_TINY = np.float32(1e-12)


class Drawn(NamedTuple):
    """One row of hands for each seat."""

    hands: Ints
    is_as_planned: Bools
    """False where the loose cards happened to meld. Such a hand has no weight."""
    solved: Solved
    """For all the hands, in one flat list."""


def draw(seats: Knowledge, terms: Floats, count: int, rng: np.random.Generator) -> Drawn:
    melds, runs = _draw_melds(seats, terms, count, rng)
    hands = fill(melds | seats.they_hold[:, None], seats.unseen, terms[:, LOOSE], rng)
    solved = solve(hands.ravel())
    as_planned = (solved.runs == runs.ravel()) & (solved.loose == (hands ^ melds).ravel())
    as_planned &= np.bitwise_count(hands.ravel()) == HAND_SIZE  # A tie in `fill` leaves a card out.
    return Drawn(hands, as_planned.reshape(hands.shape), solved)


def fill(begun: Ints, unseen: Ints, log_odds: Floats, rng: np.random.Generator) -> Ints:
    """Bring each hand to ten cards, drawing unseen ones in turn by their odds (Gumbel top-k)."""
    [cards] = has(np.bitwise_or.reduce(unseen, keepdims=True))[0].nonzero()
    waits = rng.standard_exponential((begun.shape[1], len(cards)), np.float32) + _TINY
    keys = np.zeros((*begun.shape, len(cards) + 1), np.float32)  # The spare one is never drawn.
    is_free = has(unseen[:, None] & ~begun)[..., cards]
    keys[..., 1:] = is_free * np.exp(log_odds[:, None, cards]) / waits
    missing = HAND_SIZE - np.bitwise_count(begun).astype(np.int64)
    highest_left_out = np.take_along_axis(np.sort(keys), len(cards) - missing[..., None], axis=-1)
    hands: Ints = begun | (keys[..., 1:] > highest_left_out) @ (1 << cards)
    return hands


def term_counts(hands: Ints, solved: Solved) -> Floats:
    """Adds an axis: 1 for each term that is part of the hand's score."""
    flat, rows = hands.ravel(), np.empty((hands.size, TERMS), np.float32)
    planes = solved.loose, solved.runs, flat & ~solved.outside_sets, completions(flat)
    rows[:, :CARD_TERMS] = has(np.column_stack(planes)).reshape(len(rows), -1)
    rows[:, CARD_TERMS:] = 0
    each = np.arange(len(rows))
    rows[each, LOOSE_COUNT.start + (solved.cost & 15)] = 1
    rows[each, DEADWOOD.start + _DEADWOOD_STEPS.searchsorted(solved.deadwood)] = 1
    return rows.reshape(*hands.shape, TERMS)


def within(limit: int) -> Floats:
    """1 for each term that only a hand with no more deadwood than this has."""
    terms = np.zeros(TERMS, np.float32)
    terms[DEADWOOD][:-1] = limit >= _DEADWOOD_STEPS
    return terms


def scores(terms: Floats, counts: Floats) -> Floats:
    found: Floats = (counts @ terms[..., None])[..., 0]
    return found


def log_chance_of_drawing(seats: Knowledge, terms: Floats, counts: Floats) -> Floats:
    """How likely `draw` is to give each hand as planned, up to a constant for each seat."""
    planned = terms.copy()
    planned[:, NEARLY] = planned[:, DEADWOOD] = 0
    unseen = ones(seats.unseen)
    per_card = np.stack([unseen, unseen * np.exp(terms[:, LOOSE])], axis=-1)
    filled = counts[..., LOOSE] @ per_card
    in_melds = counts[..., IN_MELDS] @ np.concatenate([per_card, per_card], axis=1)
    pool = per_card.sum(axis=1)[:, None] - in_melds
    # The melds were drawn as if all loose cards had the same odds, and this corrects for that. It
    # takes each card that was drawn to have used up an equal part of their odds.
    n, size, odds = filled[..., :1], pool[..., :1], pool[..., 1:]
    left = odds - _PLACES * filled[..., 1:] / np.maximum(n, 1)
    if_even = odds * (1 - _PLACES / np.maximum(size, 1))
    ratios = np.divide(if_even, left, out=np.ones_like(left), where=(n > _PLACES) & (left > 0))
    found: Floats = scores(planned, counts) + np.log(ratios.prod(axis=-1).clip(_TINY))
    return found


class _Melds(NamedTuple):
    """Choices of up to three melds, for all the seats in one flat list."""

    owner: Ints
    cards: Ints
    runs: Ints
    last: Ints
    """The place of the last meld among the seat's possible ones. Only later ones may be added."""
    score: Floats
    odds_used: Floats
    """The odds that the cards would have had as loose ones."""


def _draw_melds(
    seats: Knowledge, terms: Floats, count: int, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """The melded cards of each hand, and those of them that are in runs."""
    choices, weights = _choices_of_melds(seats, terms, max(_FEWEST_EXTENDED, count // 2), rng)
    # Systematic resampling, in order of size, gives each number of loose cards its exact share.
    order = (
        (16 * choices.owner + np.bitwise_count(choices.cards))
        .astype(np.int16)
        .argsort(kind="stable")
    )
    reached = (weights / np.bincount(choices.owner, weights)[choices.owner])[order].cumsum()
    places = (np.arange(len(terms) * count) + rng.uniform(0.001, 0.999)) / count
    kept = order[reached.searchsorted(places)].reshape(-1, count)
    return choices.cards[kept], choices.runs[kept]


def _choices_of_melds(
    seats: Knowledge, terms: Floats, most_extended: int, rng: np.random.Generator
) -> tuple[_Melds, np.ndarray]:
    """Every choice that fits, with about the weight of all the hands that have just those melds.

    If there are too many to add a meld to each, a random few stand for the rest.
    """
    known, unseen, loose_odds = seats.they_hold, seats.unseen, np.exp(terms[:, LOOSE])
    fits = MELDS & ~(known | unseen)[:, None] == 0
    possible = (~fits).argsort(kind="stable")[:, : fits.sum(axis=1).max()]
    places = np.where(np.take_along_axis(fits, possible, 1), np.arange(possible.shape[1]), -1)
    masks, in_run, loose_odds = MELDS[possible], _IN_RUN[possible], loose_odds * ones(unseen)
    # A known card that is in no meld is loose, so a meld takes that term away.
    scores = terms[:, IN_MELDS] @ _CARDS_BY_KIND - terms[:, LOOSE] * ones(known) @ _CARDS
    odds, all_odds = loose_odds @ _CARDS, loose_odds.sum(axis=1)

    def weights_of(choices: _Melds) -> np.ndarray:
        owner, cards = choices.owner, choices.cards
        missing = HAND_SIZE - np.bitwise_count(cards | known[owner])
        pool = np.bitwise_count(unseen[owner] & ~cards)
        mean_odds = (all_odds[owner] - choices.odds_used).clip(_TINY) / np.maximum(pool, 1)
        loose_count = terms[owner, LOOSE_COUNT.stop - 1 - np.bitwise_count(cards).astype(np.int64)]
        fillings = _LOG_CHOOSE[pool, missing] + missing * np.log(mean_odds)
        weights: np.ndarray = np.exp(choices.score + loose_count + fillings, dtype=np.float64)
        return weights

    none, nothing = np.zeros_like(known), np.zeros(len(known), np.float32)
    found = [_Melds(np.arange(len(known)), none, none, none - 1, nothing, nothing)]
    weights = [weights_of(found[0])]
    for _ in range(_MOST_MELDS):
        owner, cards, runs, last, score, odds_used = _thinned(
            found[-1], weights[-1], most_extended, rng
        )
        # A run that touched another would be one meld with it.
        clashes = (
            masks[owner] & cards[:, None] | in_run[owner] & (above(runs) | below(runs))[:, None]
        )
        size = np.bitwise_count(masks[owner] | (cards | known[owner])[:, None])
        is_later = places[owner] > last[:, None]
        row, place = (is_later & (clashes == 0) & (size <= HAND_SIZE)).nonzero()
        owner = owner[row]
        meld = possible[owner, place]
        sums = score[row] + scores[owner, meld], odds_used[row] + odds[owner, meld]
        found.append(
            _Melds(owner, cards[row] | MELDS[meld], runs[row] | _IN_RUN[meld], place, *sums)
        )
        weights.append(weights_of(found[-1]))
    return _Melds(*map(np.concatenate, zip(*found, strict=True))), np.concatenate(weights)


def _thinned(choices: _Melds, weights: np.ndarray, most: int, rng: np.random.Generator) -> _Melds:
    """About `most` for each seat. One that is kept by a small chance counts for that much more."""
    owner, share = choices.owner, np.sqrt(weights)
    if (counts := np.bincount(owner)[owner]).max(initial=0) <= most:
        return choices
    share = (share / np.bincount(owner, share)[owner] + 1 / counts) / 2
    chance = np.where(counts > most, np.minimum(most * share, 1), 1).astype(np.float32)
    is_kept = rng.random(len(owner)) < chance
    scaled = choices._replace(score=choices.score - np.log(chance))
    return _Melds._make(field[is_kept] for field in scaled)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances
