"""Scores the moves that can end a hand by the rules, against the opponent's possible hands.

Every sampled hand may agree on a result that is not certain. A search then looks for a hand that
would change the result. The result gets a probability of exactly 1 only if no such hand exists.

Each `obs` here is a batch of one, and the values returned are the value vectors of utility.py.
"""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from game.engine.cards import Cards
from game.engine.melds import deadwood
from game.engine.position import Position
from game.engine.rules import HAND_SIZE
from game.opponent.batch import masks, showdown
from game.opponent.batch.masks import MELDS, Floats, Ints
from game.opponent.batch.observations import Observations, observe
from game.opponent.batch.showdown import Ending, Results
from game.opponent.batch.solver import best_discards, costs_after_draw, solve
from game.opponent.expert.hands import Hands
from game.opponent.expert.utility import WinModel, expected_values

_ALL_DEADWOODS = np.arange(10 * HAND_SIZE + 1)
# The probability given to a result that is possible, although no sampled hand produced it.
_UNSAMPLED_CHANCE = 1e-4
# The search for a high-deadwood hand gives up after this many batches, and assumes that one exists.
# Only a knock limit far over 10 takes it that far.
_SEARCH_BATCH_SIZE, _MAX_SEARCH_BATCHES = 512, 12
_SHORT_MELDS = MELDS[np.bitwise_count(MELDS) <= 5]  # A longer run splits into shorter ones.
# Under the fiftieth-card rule, the opponent may take the last discard in order to knock. They are
# assumed to do so always for gin, and with this probability for any other knock.
_FIFTIETH_CARD_KNOCK_RATE = 0.5


def knock_values(obs: Observations, win_model: WinModel, hands: Hands, kept: Ints) -> Floats:
    """Return the expected value of knocking with each of the `kept` hands."""
    deadwoods = solve(kept).deadwood
    distributions = []  # Of the opponent's deadwood after lay-offs, for each knock.
    left_by_melds = {}
    for own, runs, sets in np.column_stack([deadwoods, *showdown.open_melds(kept)]).tolist():
        if (runs, sets) not in left_by_melds:
            left_by_melds[runs, sets] = _after_lay_offs(runs, sets, hands.masks, hands.deadwood)
        chances = np.bincount(left_by_melds[runs, sets], hands.chances, len(_ALL_DEADWOODS))
        if not hands.is_complete:
            wins_above, loses_within = _deciding_deadwoods(obs, own)
            for limit in wins_above:
                if not chances[: limit + 1].any():
                    chances[_find_deadwood_within(obs, runs, sets, limit)] = _UNSAMPLED_CHANCE
            for limit in loses_within:
                if not chances[limit + 1 :].any():
                    chances[_find_deadwood_above(obs, runs, sets, limit)] = _UNSAMPLED_CHANCE
        distributions.append(chances / chances.sum())
    bonuses = obs.gin_bonus, obs.undercut_bonus
    results = showdown.score_deadwood(deadwoods[:, None], _ALL_DEADWOODS, *bonuses)
    return expected_values(np.array(distributions, np.float32), win_model.values(results))


def gin_reply_values(
    obs: Observations, win_model: WinModel, hands: Hands, held: int, cards: Ints, big_gin_bonus: int
) -> tuple[Floats, Floats]:
    """For each discard, return the probability that it does not give gin, and its value if it does.

    That value is all zeros for a discard that gives gin to none of the hands.
    """
    gives_gin = costs_after_draw(hands.masks, solve(hands.masks), (1 << cards).sum())[:, cards] == 0
    # An opponent who already holds gin has passed it up, so the network predicts their next move.
    gives_gin[hands.deadwood == 0] = False
    hand, discard = gives_gin.nonzero()
    bonus = _gin_bonuses(obs, hands.masks[hand] | 1 << cards[discard], big_gin_bonus)
    own_deadwood = solve(held ^ 1 << cards).deadwood[discard]
    results = showdown.score_deadwood(0 * hand, own_deadwood, bonus, obs.undercut_bonus)
    weights = (np.arange(len(cards))[:, None] == discard) * hands.chances[hand]
    weights /= weights.sum(axis=1, keepdims=True).clip(1e-9)
    return hands.chances @ ~gives_gin, weights @ win_model.values(results.for_opponent())


def fiftieth_card_values(
    obs: Observations, win_model: WinModel, hands: Hands, held: int, cards: Ints, big_gin_bonus: int
) -> Floats:
    """Return the expected value of each last discard, which the opponent may take to knock."""
    count = len(hands.masks)
    offered = (1 << cards).repeat(count)
    elevens = np.tile(hands.masks, len(cards)) | offered
    replies = best_discards(elevens, offered, tolerance=0)
    replies = masks.select(replies, masks.group_starts(replies.batch_index))
    [able] = (replies.deadwood <= obs.knock_limit).nonzero()
    bonus = _gin_bonuses(obs, elevens[able], big_gin_bonus)
    results = showdown.settle(replies.kept[able], held ^ offered[able], bonus, obs.undercut_bonus)
    dead = dead_hand_values(win_model)
    values = dead.repeat(len(offered), 0)
    knocks = np.where(replies.deadwood[able], _FIFTIETH_CARD_KNOCK_RATE, 1)[:, None]
    values[able] = knocks * win_model.values(results.for_opponent()) + (1 - knocks) * dead
    expected: Floats = hands.chances @ values.reshape(len(cards), count, -1)
    return expected


def dead_hand_values(win_model: WinModel, count: int = 1) -> Floats:
    return win_model.values(Results(np.full(count, 0), np.full(count, Ending.DEAD)))


def is_draw_decisive(position: Position) -> bool:
    """Whether a draw is sure to be followed by gin, or by a knock that is sure to win the game."""
    held = position.held

    def is_decisive(kept: Cards, seen: Cards) -> bool:
        own = deadwood(kept)
        if not 0 < own <= position.public.knock_limit:
            return not own
        obs = observe(position)._replace(held=np.array([seen.mask]))
        [runs], [sets] = showdown.open_melds(np.array([kept.mask]))
        return not _find_deadwood_within(obs, int(runs), int(sets), own + int(obs.to_go[0]) - 1)

    return is_decisive(held, held) or all(
        any(is_decisive((held | card) - discard, held | card) for discard in held | card)
        for card in sorted(position.unseen, key=lambda card: -card.points)
    )


def _gin_bonuses(obs: Observations, elevens: Ints, big_gin_bonus: int) -> Ints:
    return np.where(solve(elevens).deadwood, obs.gin_bonus, big_gin_bonus)


def _deciding_deadwoods(obs: Observations, own: int) -> tuple[list[int], list[int]]:
    """Return the defender's deadwoods that decide the hand and the game, for a knock with `own`.

    The knock wins above those in the first list, and loses at or below those in the second.
    """
    to_go, opponent_to_go = int(obs.to_go[0]), int(obs.opponent_to_go[0])
    if own:
        wins = [own, own + to_go - 1]
        losses = [own, min(own, own + int(obs.undercut_bonus[0]) - opponent_to_go)]
    else:
        wins, losses = [to_go - int(obs.gin_bonus[0]) - 1], []
    return [limit for limit in wins if limit >= 0], [limit for limit in losses if limit >= 0]


def _find_deadwood_within(obs: Observations, runs: int, sets: int, limit: int) -> list[int]:
    """Look for an opponent's hand that has at most `limit` deadwood after laying off.

    Return a list of that one deadwood, or an empty list. The search is depth-first over groups of
    cards (melds and lay-offs), and first places the cards that the opponent is known to hold.
    """
    known, unseen = int(obs.opponent_known[0]), int(obs.unseen[0])
    groups = np.concatenate([_SHORT_MELDS, *_lay_offs(runs, sets)])
    possible = groups[groups & ~(known | unseen) == 0].tolist()
    lowest_first = sorted(Cards(unseen), key=lambda card: card.points)

    def search(used: int, deadwood: int, groups: list[int]) -> Iterator[int]:
        room = HAND_SIZE - (used | known).bit_count()
        if deadwood > limit or room < 0:
            return
        groups = [group for group in groups if not group & used]
        if unplaced := known & ~used:
            card = max(Cards(unplaced), key=lambda card: card.points)
            for group in groups:
                if group & card.mask:
                    yield from search(used | group, deadwood, groups)
            yield from search(used | card.mask, deadwood + card.points, groups)
            return
        loose = islice((card.points for card in lowest_first if not card.mask & used), room)
        if (total := deadwood + sum(loose)) <= limit:
            yield total
        groups = [group for group in groups if group.bit_count() <= room]
        for index, group in enumerate(groups):
            yield from search(used | group, deadwood, groups[index + 1 :])

    return list(islice(search(0, 0, possible), 1))


def _lay_offs(runs: int, sets: int) -> Iterator[Ints]:
    """Yield masks of the fourth card of each set, and of each chain from the end of a run."""
    _, on_sets = masks.extensions(np.array([runs]), np.array([sets]))
    yield np.array([card.mask for card in Cards(int(on_sets[0]))], np.int64)
    for step in (masks.one_rank_up, masks.one_rank_down):
        ends = Cards(int(step(np.array(runs))) & ~runs)
        chains = np.array([card.mask for card in ends], np.int64)
        for _ in range(HAND_SIZE):
            yield chains
            chains = chains | step(chains)


def _find_deadwood_above(obs: Observations, runs: int, sets: int, limit: int) -> list[int]:
    """Like `_find_deadwood_within`, but look for a hand with more than `limit` deadwood."""
    highest_first = sorted(Cards(int(obs.unseen[0])), key=lambda card: -card.points)
    known = Cards(int(obs.opponent_known[0]))
    unknown = HAND_SIZE - len(known)
    if known.points + sum(card.points for card in highest_first[:unknown]) <= limit:
        return []
    fillings = map(sum, combinations([card.mask for card in highest_first], unknown))
    for _ in range(_MAX_SEARCH_BATCHES):
        hands = np.fromiter(islice(fillings, _SEARCH_BATCH_SIZE), np.int64) | known.mask
        if not len(hands):
            return []
        highest = _after_lay_offs(runs, sets, hands, solve(hands).deadwood).max()
        if highest > limit:
            return [highest]
    return [limit + 1]


def _after_lay_offs(runs: int, sets: int, hands: Ints, deadwood: Ints) -> Ints:
    melds = np.full_like(hands, runs), np.full_like(hands, sets)
    return showdown.deadwood_after_lay_offs(*melds, hands, deadwood)
