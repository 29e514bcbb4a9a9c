"""A log-linear model of the opponent's whole hand, and an importance sampler for it.

A hand's probability is proportional to `exp(weights @ features)`, and the belief network supplies
the weights. Cards drawn one by one would seldom meld, so the sampler proposes up to three melds
first and then fills the hand with loose cards. Importance weights correct for that proposal.
"""

from math import comb
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from game.engine.rules import HAND_SIZE
from game.opponent.batch import masks
from game.opponent.batch.masks import MELDS, Bools, Floats, Ints, to_bools, to_floats
from game.opponent.batch.observations import Observations
from game.opponent.batch.solver import Solved, solve

# A hand's features are flags. Each card has four: loose, in a run, in a set, and would complete a
# meld. The number of loose cards and the bin of the deadwood follow, both one-hot.
_DEADWOOD_BINS = np.array([*range(11), 13, 16, 20, 25, 30, 37, 45, 55])
LOOSE, IN_MELDS, COMPLETES = slice(0, 52), slice(52, 156), slice(156, 208)
LOOSE_COUNT = slice(COMPLETES.stop, COMPLETES.stop + HAND_SIZE + 1)
DEADWOOD = slice(LOOSE_COUNT.stop, LOOSE_COUNT.stop + len(_DEADWOOD_BINS) + 1)
CARD_FEATURES, FEATURES = COMPLETES.stop, DEADWOOD.stop

_MELD_RUNS = masks.in_runs(MELDS)  # This is the meld itself for a run, and 0 for a set.
_MELD_CARDS = to_floats(MELDS).T
_MELD_FEATURES = np.hstack([to_floats(_MELD_RUNS), to_floats(MELDS ^ _MELD_RUNS)]).T
_MAX_MELDS = 3
_MIN_BEAM_WIDTH = 32
_LOG_CHOOSE = np.array(
    [[np.log(comb(m, n)) if n <= m else -np.inf for n in range(HAND_SIZE + 1)] for m in range(53)],
    np.float32,
)
_DRAW_NUMBERS = np.arange(HAND_SIZE, dtype=np.float32)
_EPSILON = np.float32(1e-12)


def hand_features(hands: Ints, solved: Solved) -> Floats:
    """Return the features of each hand as a new last axis. `solved` is for the flattened hands."""
    flat = hands.ravel()
    features = np.zeros((len(flat), FEATURES), np.float32)
    planes = solved.loose, solved.runs, flat & ~solved.outside_sets, masks.completions(flat)
    features[:, :CARD_FEATURES] = to_bools(np.column_stack(planes)).reshape(len(flat), -1)
    rows = np.arange(len(flat))
    features[rows, LOOSE_COUNT.start + solved.loose_count] = 1
    features[rows, DEADWOOD.start + _DEADWOOD_BINS.searchsorted(solved.deadwood)] = 1
    return features.reshape(*hands.shape, FEATURES)


def low_deadwood_features(limit: int) -> Floats:
    """Mark the features that only a hand with at most `limit` deadwood can have."""
    features = np.zeros(FEATURES, np.float32)
    features[DEADWOOD][:-1] = limit >= _DEADWOOD_BINS
    return features


def hand_logits(weights: Floats, features: Floats) -> Floats:
    logits: Floats = (features @ weights[..., None])[..., 0]
    return logits


def sample(
    obs: Observations, weights: Floats, count: int, rng: Generator
) -> tuple[Ints, Bools, Solved]:
    """Propose (batch, count) hands. Also return which are valid, and their flattened solutions.

    A hand is not valid, and must get no importance weight, if its loose cards happened to meld, or
    if a tie between the random keys in `fill_hands` left it a card short.
    """
    melds, runs = _sample_melds(obs, weights, count, rng)
    hands = fill_hands(melds | obs.opponent_known[:, None], obs.unseen, weights[:, LOOSE], rng)
    solved = solve(hands.ravel())
    is_valid = (solved.runs == runs.ravel()) & (solved.loose == (hands ^ melds).ravel())
    is_valid &= np.bitwise_count(hands.ravel()) == HAND_SIZE
    return hands, is_valid.reshape(hands.shape), solved


def fill_hands(partial: Ints, unseen: Ints, log_odds: Floats, rng: Generator) -> Ints:
    """Bring each hand to ten cards, sampling unseen cards without replacement (Gumbel top-k)."""
    [cards] = to_bools(np.bitwise_or.reduce(unseen, keepdims=True))[0].nonzero()
    noise = rng.standard_exponential((partial.shape[1], len(cards)), np.float32) + _EPSILON
    # The extra first key stays 0. It is the cut-off when every unseen card is needed.
    keys = np.zeros((*partial.shape, len(cards) + 1), np.float32)
    is_free = to_bools(unseen[:, None] & ~partial)[..., cards]
    keys[..., 1:] = is_free * np.exp(log_odds[:, None, cards]) / noise
    missing = HAND_SIZE - np.bitwise_count(partial).astype(np.int64)
    cut_off = np.take_along_axis(np.sort(keys), len(cards) - missing[..., None], axis=-1)
    hands: Ints = partial | (keys[..., 1:] > cut_off) @ (1 << cards)
    return hands


def proposal_logits(obs: Observations, weights: Floats, features: Floats) -> Floats:
    """Return about the log probability that `sample` proposes each hand, up to a constant."""
    used_weights = weights.copy()
    used_weights[:, COMPLETES] = used_weights[:, DEADWOOD] = 0
    unseen = to_floats(obs.unseen)
    # The last axis of these arrays holds a number of cards, and the sum of their odds.
    per_card = np.stack([unseen, unseen * np.exp(weights[:, LOOSE])], axis=-1)
    filled = features[..., LOOSE] @ per_card
    in_melds = features[..., IN_MELDS] @ np.concatenate([per_card, per_card], axis=1)
    pool = per_card.sum(axis=1)[:, None] - in_melds
    # The melds were sampled as if all loose cards had the same odds, and this corrects for that. It
    # assumes that each loose card used up an equal part of the odds of those that were drawn.
    draws, pool_size, pool_odds = filled[..., :1], pool[..., :1], pool[..., 1:]
    odds_left = pool_odds - _DRAW_NUMBERS * filled[..., 1:] / np.maximum(draws, 1)
    if_uniform = pool_odds * (1 - _DRAW_NUMBERS / np.maximum(pool_size, 1))
    was_drawn = (draws > _DRAW_NUMBERS) & (odds_left > 0)
    ratios = np.divide(if_uniform, odds_left, out=np.ones_like(odds_left), where=was_drawn)
    correction: Floats = np.log(ratios.prod(axis=-1).clip(_EPSILON))
    return hand_logits(used_weights, features) + correction


class _MeldCombos(NamedTuple):
    """Combinations of up to three melds, for a whole batch in one flat list."""

    batch_index: Ints
    cards: Ints
    runs: Ints  # Those of the cards that are in runs.
    last: Ints  # The last meld's place in the list of possible melds. Only later ones may be added.
    logit: Floats
    odds_used: Floats  # The sum of the odds that the cards would have had as loose cards.


def _sample_melds(
    obs: Observations, weights: Floats, count: int, rng: Generator
) -> tuple[Ints, Ints]:
    """Return (batch, count) masks of melded cards, and of those among them that are in runs."""
    combos, masses = _list_meld_combos(obs, weights, max(_MIN_BEAM_WIDTH, count // 2), rng)
    # Systematic resampling, in order of size, gives each number of loose cards its exact share.
    row = combos.batch_index
    sort_keys = (16 * row + np.bitwise_count(combos.cards)).astype(np.int16)
    order = sort_keys.argsort(kind="stable")
    cumulative = (masses / np.bincount(row, masses)[row])[order].cumsum()
    points = (np.arange(len(weights) * count) + rng.uniform(0.001, 0.999)) / count
    chosen = order[cumulative.searchsorted(points)].reshape(-1, count)
    return combos.cards[chosen], combos.runs[chosen]


def _list_meld_combos(
    obs: Observations, weights: Floats, beam_width: int, rng: Generator
) -> tuple[_MeldCombos, np.ndarray]:
    """List the combinations of melds that the opponent could hold, adding one meld at a time.

    Each has a mass: about the summed `exp(logit)` of all the hands that have exactly those melds.
    """
    known, unseen = obs.opponent_known, obs.unseen
    is_possible = MELDS & ~(known | unseen)[:, None] == 0
    # Each row of `possible` indexes MELDS. A shorter row is padded, and has -1 in `places` there.
    possible = (~is_possible).argsort(kind="stable")[:, : is_possible.sum(axis=1).max()]
    is_real = np.take_along_axis(is_possible, possible, 1)
    places = np.where(is_real, np.arange(possible.shape[1]), -1)
    melds, meld_runs = MELDS[possible], _MELD_RUNS[possible]
    # A known card is loose unless it is in a meld, so a meld takes away that card's loose weight.
    meld_logits = weights[:, IN_MELDS] @ _MELD_FEATURES
    meld_logits -= weights[:, LOOSE] * to_floats(known) @ _MELD_CARDS
    loose_odds = np.exp(weights[:, LOOSE]) * to_floats(unseen)
    meld_odds, total_odds = loose_odds @ _MELD_CARDS, loose_odds.sum(axis=1)

    def masses_of(combos: _MeldCombos) -> np.ndarray:
        row, cards = combos.batch_index, combos.cards
        missing = HAND_SIZE - np.bitwise_count(cards | known[row])
        pool_size = np.bitwise_count(unseen[row] & ~cards)
        mean_odds = (total_odds[row] - combos.odds_used).clip(_EPSILON) / np.maximum(pool_size, 1)
        loose_count = weights[row, LOOSE_COUNT.stop - 1 - np.bitwise_count(cards).astype(np.int64)]
        fillings = _LOG_CHOOSE[pool_size, missing] + missing * np.log(mean_odds)
        masses: np.ndarray = np.exp(combos.logit + loose_count + fillings, dtype=np.float64)
        return masses

    no_cards, zeros = np.zeros_like(known), np.zeros(len(known), np.float32)
    by_size = [_MeldCombos(np.arange(len(known)), no_cards, no_cards, no_cards - 1, zeros, zeros)]
    masses = [masses_of(by_size[0])]
    for _ in range(_MAX_MELDS):
        row, cards, runs, last, logit, odds_used = _prune(by_size[-1], masses[-1], beam_width, rng)
        # Melds may not share a card, and two runs that touch would be a single meld.
        clashes = melds[row] & cards[:, None] | meld_runs[row] & masks.neighbours(runs)[:, None]
        size = np.bitwise_count(melds[row] | (cards | known[row])[:, None])
        is_later = places[row] > last[:, None]
        parent, place = (is_later & (clashes == 0) & (size <= HAND_SIZE)).nonzero()
        row = row[parent]
        meld = possible[row, place]
        cards, runs = cards[parent] | MELDS[meld], runs[parent] | _MELD_RUNS[meld]
        sums = logit[parent] + meld_logits[row, meld], odds_used[parent] + meld_odds[row, meld]
        by_size.append(_MeldCombos(row, cards, runs, place, *sums))
        masses.append(masses_of(by_size[-1]))
    return masks.concatenate(by_size), np.concatenate(masses)


def _prune(combos: _MeldCombos, masses: np.ndarray, width: int, rng: Generator) -> _MeldCombos:
    """Keep about `width` combinations for each observation at random, reweighted to be unbiased."""
    row = combos.batch_index
    counts = np.bincount(row)[row]
    if counts.max(initial=0) <= width:
        return combos
    roots = np.sqrt(masses)
    share = (roots / np.bincount(row, roots)[row] + 1 / counts) / 2
    chance = np.where(counts > width, np.minimum(width * share, 1), 1).astype(np.float32)
    reweighted = combos._replace(logit=combos.logit - np.log(chance))
    return masks.select(reweighted, rng.random(len(row)) < chance)
