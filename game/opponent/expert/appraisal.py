"""The expert at a real table: what it expects of every legal move, and the one that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.engine.moves import TAKE, Move
from game.engine.position import Position, goes_gin, legal_moves
from game.engine.public import Phase
from game.opponent.batch.knowledge import Knowledge, knowledge_of
from game.opponent.batch.masks import EVERY_CARD, Floats
from game.opponent.batch.showdown import Ending
from game.opponent.expert import network
from game.opponent.expert.hands import are_hands_listed
from game.opponent.expert.outlook import ENDINGS, GAME_NOT_LOST, GAME_NOT_WON, POINTS, WORTH
from game.opponent.expert.turn import Outlooks, Turn
from game.opponent.expert.valuation import Context, Expert, shortlist

_ENDINGS = tuple(Ending)
_LEAST_DOUBT = 1e-9


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What is likely to follow a move, if the seat then plays as the expert does.

    A chance is exactly 0 only for what cannot happen, and `win_chance` is 1 only if it is certain.
    The other side is taken to declare any gin that a discard gives it.
    """

    win_chance: float
    """Of winning the game. If the other side is not known, the later hands are between equals."""
    points: float
    """What the seat can expect to score in this hand, less what the other side can."""
    endings: dict[Ending, float]
    cost: float
    """The win chance given up against the best move, in points: see `Stakes.in_points`."""
    throw: Move | None
    """The discard or knock that ends the turn: the move itself, or the expert's after a take."""

    @property
    def undercut(self) -> float:
        """The chance that this seat knocks and is undercut. For a knock, it is that knock's."""
        return self.endings[Ending.LOSS_BY_UNDERCUT]


@cache
def trained() -> Expert:
    return Expert(network.load())


def choose_move(position: Position) -> Move:
    """The expert is never told whom it faces."""
    moves = legal_moves(position)
    # Gin needs no thought. Big gin, which is better still, is the last of the legal moves.
    forced = moves if len(moves) == 1 else [move for move in moves if goes_gin(position, move)]
    return forced[-1] if forced else choose_moves([position])[0]


def choose_moves(positions: Sequence[Position], against: str | None = None) -> list[Move]:
    return [each.outlooks().best for each in _estimates(positions, against, every_move=False)]


def appraise(position: Position, against: str | None = None) -> dict[Move, Appraisal]:
    """Every legal move: the best first, and then the others from the least costly.

    `against` is one of `OPPONENTS`. Without it, the other side is one of a mixed field.
    """
    return appraise_all([position], against)[0]


def appraise_all(
    positions: Sequence[Position], against: str | None = None
) -> list[dict[Move, Appraisal]]:
    """`appraise` for each position, and several times faster than one by one."""
    return [_appraised(each) for each in _estimates(positions, against)]


def appraise_orders(orders: Sequence[Position], against: str | None) -> dict[Move, Appraisal]:
    """`appraise` for one position, over several orders of play that are equally likely."""
    first, *_ = each = _estimates(orders, against)
    turn = Turn(
        first.turn.seat,
        first.turn.stakes,
        first.turn.are_hands_listed,
        np.mean([one.turn.hand_terms for one in each], axis=0),
        np.mean([one.turn.gin_risks for one in each], axis=0),
        {
            card: np.mean([one.turn.discards[card] for one in each], 0)
            for card in first.turn.discards
        },
    )
    draws = [one.leaving for one in each if one.leaving is not None]
    leaving = np.mean(draws, axis=0) if draws else None
    return _appraised(_Estimates(first.position, turn, leaving))


def context_of(seats: Knowledge) -> Context:
    if len(seats.held) > 1:
        return trained().context(seats)
    return _context_of_a_turn(np.array(seats.before_pick_up()).tobytes())


# A turn's two decisions share this.
@lru_cache(maxsize=32)
def _context_of_a_turn(seat: bytes) -> Context:
    return trained().context(Knowledge(*np.frombuffer(seat, np.int64)[:, None]))


def chances_after(position: Position, points: Sequence[int], against: str | None) -> list[float]:
    """The chance of winning the game, if this hand is won or lost by each of these points."""
    stakes = trained().stakes(knowledge_of(position, against=against))
    undoubled = np.sign(points) * -(-np.abs(points) // position.public.multiplier)
    chances: list[float] = stakes.win_chance(stakes.worth(undoubled[:, None]))[:, 0].tolist()
    return chances


class _Estimates(NamedTuple):
    """What the networks say of one position."""

    position: Position
    turn: Turn
    leaving: Floats | None
    """The outlook of a draw or a pass, if the seat has yet to pick up."""

    def outlooks(self) -> Outlooks:
        if self.leaving is None:
            return self.turn.throw(self.position)
        return self.turn.pick_up(self.position, self.leaving)


def _appraised(estimates: _Estimates) -> dict[Move, Appraisal]:
    (best, by_move, after_take), stakes = estimates.outlooks(), estimates.turn.stakes
    multiplier = estimates.position.public.multiplier
    rows = np.array(list(by_move.values()))
    chances = stakes.win_chance(rows[:, WORTH]).clip(_LEAST_DOUBT, 1 - _LEAST_DOUBT)
    chances[rows[:, GAME_NOT_WON] == 0], chances[rows[:, GAME_NOT_LOST] == 0] = 1, 0
    costs = multiplier * stakes.in_points((by_move[best][WORTH] - rows[:, WORTH]).clip(0))
    appraisals = {
        move: Appraisal(
            win_chance=chance,
            points=row[POINTS] * multiplier,
            endings=dict(zip(_ENDINGS, row[ENDINGS], strict=True)),
            cost=cost,
            throw=after_take if move == TAKE else move if move.action.throws_a_card else None,
        )
        for move, row, chance, cost in zip(
            by_move, rows.tolist(), chances.tolist(), costs.tolist(), strict=True
        )
    }
    return dict(sorted(appraisals.items(), key=lambda each: (each[0] != best, each[1].cost)))


def _estimates(
    positions: Sequence[Position], against: str | None, every_move: bool = True
) -> list[_Estimates]:
    """Without `every_move`, the discards that the expert would never make are left out."""
    if not positions:
        return []
    # A `Turn` counts the knocks.
    expert, seats = trained()._replace(counts=False), knowledge_of(*positions, against=against)
    context, leaving = context_of(seats), {}
    must_throw = np.array([each.public.phase is Phase.DISCARD for each in positions])
    # Where hands are listed, counting may show that only a card out of a meld is safe to throw.
    are_listed = [are_hands_listed(each) for each in positions]
    asked = np.where(are_listed | must_throw & every_move, EVERY_CARD, 0)
    cards = shortlist(seats.after_take()) | asked & seats.held & ~seats.top
    if len(may_leave := (~must_throw).nonzero()[0]):
        draws, throws = expert.weigh_turns(seats, context, may_leave, cards)
        leaving = dict(zip(may_leave.tolist(), draws.playing_on, strict=True))
    else:
        throws = expert.weigh_throws(seats, context, cards)
    discards: list[dict[int, Floats]] = [{} for _ in positions]
    for at, card, row in zip(throws.owner, throws.card.tolist(), throws.playing_on, strict=True):
        discards[at][card] = row

    def turn(at: int) -> Turn:
        one = slice(at, at + 1)
        belief = context.belief.hand_terms[one], context.belief.goes_gin[at]
        seat, stakes = seats.select(one), context.stakes.select(one)
        return Turn(seat, stakes, are_listed[at], *belief, discards[at])

    return [_Estimates(each, turn(at), leaving.get(at)) for at, each in enumerate(positions)]
