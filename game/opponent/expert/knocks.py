"""Scores knocks against the hands that the other side could hold, and finds what is proved.

A sample may agree on a result that is not certain. So a search then looks for a hand that would
change it, and only if there is none does the result get a chance of exactly 1.
"""

from collections.abc import Iterator
from itertools import combinations, islice

import numpy as np

from game.engine.cards import Cards
from game.engine.melds import deadwood
from game.engine.position import Position
from game.engine.rules import HAND_SIZE
from game.opponent.batch.knowledge import Knowledge, knowledge_of
from game.opponent.batch.masks import Floats, Ints, above, below, extensions
from game.opponent.batch.showdown import (
    after_lay_offs,
    open_melds,
    results_of,
)
from game.opponent.batch.solver import solve
from game.opponent.expert import outlook
from game.opponent.expert.hands import Hands, missing_cards
from game.opponent.expert.sampler import MELDS
from game.opponent.expert.stakes import Stakes

_DEADWOODS = np.arange(10 * HAND_SIZE + 1)
# The chance that is given to a result which is possible, but which no sampled hand showed.
_UNSEEN_CHANCE = 1e-4
# The search for a better result gives up after this many batches, and the result is then unproved.
# Only a knock limit far over 10 takes it that far.
_HANDS_AT_ONCE, _MOST_BATCHES = 512, 12
# Any longer run is two of these.
_SHORT_MELDS = MELDS[np.isin(np.bitwise_count(MELDS), (3, 4, 5))]


def knock_outlooks(seat: Knowledge, stakes: Stakes, hands: Hands, kept: Ints) -> Floats:
    """One seat's outlook for a knock with each of `kept`."""
    deadwoods, chances, left_by_melds = solve(kept).deadwood, [], {}
    for own, runs, sets in np.column_stack([deadwoods, *open_melds(kept)]).tolist():
        if (runs, sets) not in left_by_melds:
            left_by_melds[runs, sets] = _left(runs, sets, hands.masks, hands.deadwood)
        row = np.bincount(left_by_melds[runs, sets], hands.chances, len(_DEADWOODS))
        if not hands.is_complete:
            wins_above, loses_within = _deciding_deadwoods(seat, own)
            for line in wins_above:
                if not row[: line + 1].any():
                    row[_any_within(seat, runs, sets, line)] = _UNSEEN_CHANCE
            for line in loses_within:
                if not row[line + 1 :].any():
                    row[_any_beyond(seat, runs, sets, line)] = _UNSEEN_CHANCE
        chances.append(row / row.sum())
    results = results_of(deadwoods[:, None], _DEADWOODS, seat.gin_bonus, seat.undercut_bonus)
    return outlook.mean(np.array(chances, np.float32), outlook.certain(results, stakes))


def is_draw_decisive(position: Position) -> bool:
    """Whether a draw is sure to be followed by gin, or by a knock that is sure to win the game."""
    held, limit = position.held, position.public.knock_limit

    def is_decisive(kept: Cards, seen: Cards) -> bool:
        if not 0 < (own := deadwood(kept)) <= limit:
            return not own
        seat = knowledge_of(position)._replace(held=np.array([seen.mask]))
        [runs], [sets] = open_melds(np.array([kept.mask]))
        return not _any_within(seat, int(runs), int(sets), own + int(seat.need[0]) - 1)

    return is_decisive(held, held) or all(
        any(is_decisive((held | card) - thrown, held | card) for thrown in held | card)
        for card in sorted(position.unseen, key=lambda card: -card.points)
    )


def _deciding_deadwoods(seat: Knowledge, own: int) -> tuple[list[int], list[int]]:
    """The defender's deadwoods above which a knock wins the hand and the game, and those within
    which it loses them."""
    need, they_need = int(seat.need[0]), int(seat.they_need[0])
    if own:
        wins = [own, own + need - 1]
        losses = [own, min(own, own + int(seat.undercut_bonus[0]) - they_need)]
    else:
        wins, losses = [need - int(seat.gin_bonus[0]) - 1], []
    return [each for each in wins if each >= 0], [each for each in losses if each >= 0]


def _any_within(seat: Knowledge, runs: int, sets: int, most: int) -> list[int]:
    """The deadwood after lay-offs of some possible hand that has no more than `most`, if any has.

    This is a depth-first search over melds and lay-offs, which starts with the known cards.
    """
    known, unseen = int(seat.they_hold[0]), int(seat.unseen[0])
    groups = np.concatenate([_SHORT_MELDS, *_lay_offs(runs, sets)])
    possible = groups[groups & ~(known | unseen) == 0].tolist()
    cheapest_first = sorted(Cards(unseen), key=lambda card: card.points)

    def search(used: int, deadwood: int, groups: list[int]) -> Iterator[int]:
        room = HAND_SIZE - (used | known).bit_count()
        if deadwood > most or room < 0:
            return
        groups = [group for group in groups if not group & used]
        if undecided := known & ~used:
            card = max(Cards(undecided), key=lambda each: each.points)
            for group in groups:
                if group & card.mask:
                    yield from search(used | group, deadwood, groups)
            yield from search(used | card.mask, deadwood + card.points, groups)
            return
        loose = islice((card.points for card in cheapest_first if not card.mask & used), room)
        if (total := deadwood + sum(loose)) <= most:
            yield total
        groups = [group for group in groups if group.bit_count() <= room]
        for at, group in enumerate(groups):
            yield from search(used | group, deadwood, groups[at + 1 :])

    return list(islice(search(0, 0, possible), 1))


def _lay_offs(runs: int, sets: int) -> Iterator[Ints]:
    """Each fourth card of a set, and each chain of cards from the end of a run."""
    _, on_sets = extensions(np.array([runs]), np.array([sets]))
    yield np.array([card.mask for card in Cards(int(on_sets[0]))], np.int64)
    for step in (above, below):
        ends = Cards(int(step(np.array(runs))) & ~runs)
        chains = np.array([card.mask for card in ends], np.int64)
        for _ in range(HAND_SIZE):
            yield chains
            chains = chains | step(chains)


def _any_beyond(seat: Knowledge, runs: int, sets: int, least: int) -> list[int]:
    """The deadwood after lay-offs of some possible hand that has more than `least`, if any has."""
    highest_first = sorted(Cards(int(seat.unseen[0])), key=lambda card: -card.points)
    missing, known = missing_cards(seat), Cards(int(seat.they_hold[0]))
    if known.points + sum(card.points for card in highest_first[:missing]) <= least:
        return []
    every = map(sum, combinations([card.mask for card in highest_first], missing))
    for _ in range(_MOST_BATCHES):
        if not len(masks := np.fromiter(islice(every, _HANDS_AT_ONCE), np.int64) | known.mask):
            return []
        left = _left(runs, sets, masks, solve(masks).deadwood)
        if left.max() > least:
            return [left.max()]
    return [least + 1]


def _left(runs: int, sets: int, hands: Ints, deadwood: Ints) -> Ints:
    return after_lay_offs(np.full_like(hands, runs), np.full_like(hands, sets), hands, deadwood)
