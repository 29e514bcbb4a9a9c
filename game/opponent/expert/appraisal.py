"""The expert at a real table: what it expects of every legal move, and the one that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from game.engine.cards import DECK, Cards
from game.engine.melds import deadwood
from game.engine.moves import BIG_GIN, TAKE, Action, Move
from game.engine.position import Position, legal_moves, objection
from game.engine.public import Phase, advance
from game.engine.rules import MAX_TARGET, Rules
from game.opponent.batch.knowledge import MOST_BONUS, knowledge_of
from game.opponent.batch.masks import EVERY_CARD, Floats, Ints
from game.opponent.expert import network, outlook
from game.opponent.expert.belief import Belief, infer
from game.opponent.expert.outlook import ENDINGS, POINTS, POINTS_UNIT, WORTH, Ending
from game.opponent.expert.stakes import Stakes
from game.opponent.expert.valuation import Candidates, Expert, shortlist

_ENDINGS = tuple(Ending)


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What is likely to follow a move, if the seat then plays as the expert does."""

    win_chance: float
    """Of winning the game. If the other side is not known, the later hands are between equals."""
    points: float
    """What the seat can expect to score in this hand, less what the other side can."""
    endings: dict[Ending, float]
    cost: float
    """The win chance given up against the expert's move, in points: see `Stakes.in_points`."""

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
    return moves[0] if len(moves) == 1 else choose_moves([position])[0]


def choose_moves(positions: Sequence[Position]) -> list[Move]:
    return [each.best for each in _weigh(positions, None, also=0)]


def appraise(position: Position, against: str | None = None) -> dict[Move, Appraisal]:
    """Every legal move: the best first, and then the others from the least costly.

    `against` names the other side's level. Without it, the other side is one of a mixed field.
    """
    return appraise_all([position], against)[0]


def appraise_all(
    positions: Sequence[Position], against: str | None = None, also: Sequence[Cards] = ()
) -> list[dict[Move, Appraisal]]:
    """`appraise` for each position, and several times faster than one by one.

    With `also`, the only throws are those that the expert would consider, and those of these cards.
    """
    masks = np.array([cards.mask for cards in also]) if also else EVERY_CARD
    verdicts = _weigh(positions, against, masks)
    return [_appraised(*pair) for pair in zip(positions, verdicts, strict=True)]


def belief_about(position: Position, against: str | None = None) -> Belief:
    """What the expert makes of the other hand. Each field is one row, indexed by `Card.index`."""
    return Belief._make(field[0] for field in beliefs_about([position], against))


def beliefs_about(positions: Sequence[Position], against: str | None = None) -> Belief:
    """`belief_about` for each position, with a row for each."""
    seats = knowledge_of(*positions, against=against)
    return infer(trained().networks.belief, seats).settled(seats)


def chances_after(position: Position, points: Sequence[int], against: str | None) -> list[float]:
    """The chance of winning the game, if this hand is won or lost by each of these points."""
    stakes = trained().stakes(knowledge_of(position, against=against))
    undoubled = np.sign(points) * -(-np.abs(points) // position.public.multiplier)
    chances: list[float] = stakes.win_chance(stakes.worth(undoubled[:, None]))[:, 0].tolist()
    return chances


class _Outlooks(NamedTuple):
    best: Move
    by_move: dict[Move, Floats]
    stakes: Stakes


def _appraised(position: Position, outlooks: _Outlooks) -> dict[Move, Appraisal]:
    (best, by_move, stakes), multiplier = outlooks, position.public.multiplier
    rows = np.array(list(by_move.values()))
    chances = stakes.win_chance(rows[:, WORTH])
    costs = multiplier * stakes.in_points((by_move[best][WORTH] - rows[:, WORTH]).clip(0))
    appraisals = {
        move: Appraisal(
            win_chance=chance,
            points=row[POINTS] * POINTS_UNIT * multiplier,
            endings=dict(zip(_ENDINGS, row[ENDINGS], strict=True)),
            cost=cost,
        )
        for move, row, chance, cost in zip(
            by_move, rows.tolist(), chances.tolist(), costs.tolist(), strict=True
        )
    }
    return dict(sorted(appraisals.items(), key=lambda each: (each[0] != best, each[1].cost)))


def _weigh(positions: Sequence[Position], against: str | None, also: Ints | int) -> list[_Outlooks]:
    """The best move in each position, and the outlook of each move that was weighed."""
    if not positions:
        return []
    expert, seats = trained(), knowledge_of(*positions, against=against)
    belief, stakes = infer(expert.networks.belief, seats), expert.stakes(seats)
    must_throw = np.array([each.public.phase is Phase.DISCARD for each in positions])
    may_leave, likely = np.flatnonzero(~must_throw), shortlist(seats.after_take())
    cards = likely | must_throw * (also & seats.held & ~seats.top)
    leaving, throwing = expert.weigh_turns(seats, belief, may_leave, cards)

    # No move is worth more than winning the game, or less than losing it.
    limits = stakes.worth(np.stack([-seats.they_need, seats.need]))
    for rows, owner in (
        (leaving.playing_on, may_leave),
        (throwing.playing_on, throwing.owner),
        (throwing.knocking, throwing.owner),
    ):
        rows[:, WORTH] = rows[:, WORTH].clip(*limits[:, owner])

    left, found = iter(leaving.playing_on), []
    starts = throwing.owner.searchsorted(np.arange(len(positions) + 1))
    for at, position in enumerate(positions):
        own = throwing.select(slice(starts[at], starts[at + 1]))
        turn = _Turn(
            own, Cards(int(likely[at])), belief.goes_gin[at], stakes.select(slice(at, at + 1))
        )
        found.append(turn.throw(position) if must_throw[at] else turn.pick_up(position, next(left)))
    return found


class _Turn(NamedTuple):
    """Adds what the networks do not know: the fiftieth card, big gin, and what is legal."""

    throws: Candidates
    likely: Cards
    gives_gin: Floats
    stakes: Stakes

    def pick_up(self, position: Position, leaving: Floats) -> _Outlooks:
        moves = legal_moves(position)
        leave = next(move for move in moves if move != TAKE)
        if TAKE not in moves:
            return _Outlooks(leave, {leave: leaving}, self.stakes)
        top = position.public.pile[-1]
        taken = Position(position.seat, advance(position.public, TAKE), position.held | top, top)
        throw, after, _ = self.throw(taken)
        takes = _is_gin(taken, throw) or after[throw][WORTH] > leaving[WORTH]
        return _Outlooks(
            TAKE if takes else leave, {leave: leaving, TAKE: after[throw]}, self.stakes
        )

    def throw(self, position: Position) -> _Outlooks:
        public, left = position.public, self.throws.deadwood
        playing_on, knocking = self.throws.playing_on, self.throws.knocking
        gin_bonus = min(public.rules.gin_bonus, MOST_BONUS)
        if public.is_last_turn:
            gin_risk = self.gives_gin[self.throws.card] * public.rules.fiftieth_card
            lost = self._ended(-left - gin_bonus, Ending.LOSS_BY_GIN)
            dead = self._ended(0 * left, Ending.DEAD)
            playing_on = dead + gin_risk[:, None] * (lost - dead)
        if (is_gin := left == 0).any():
            # Gin scores at least its bonus, which is all that it needs in a game of one hand.
            [least] = self._ended(np.array([gin_bonus]), Ending.WIN_BY_GIN)
            knocking[is_gin] = np.maximum(knocking[is_gin], least)

        # Of equal worths the first is played: a knock before a discard, and the lowest first.
        order = left.argsort(kind="stable")
        cards, outlooks = [DECK[card] for card in self.throws.card[order]], {}
        for action, rows in ((Action.KNOCK, knocking), (Action.DISCARD, playing_on)):
            if action is Action.DISCARD or left.min() <= public.knock_limit:
                for card, row in zip(cards, rows[order], strict=True):
                    if not objection(position, move := Move(action, card)):
                        outlooks[move] = row
        gins = [move for move in outlooks if _is_gin(position, move)] if is_gin.any() else []
        if gins and not objection(position, BIG_GIN):
            outlooks[BIG_GIN] = self._big_gin(public.rules, [outlooks[move] for move in gins])
            return _Outlooks(BIG_GIN, outlooks, self.stakes)
        choices = gins or [move for move in outlooks if move.card and move.card in self.likely]
        best = max(choices or outlooks, key=lambda move: outlooks[move][WORTH])
        return _Outlooks(best, outlooks, self.stakes)

    def _big_gin(self, rules: Rules, gins: list[Floats]) -> Floats:
        """The networks value ten cards, so big gin is the best gin with the rest of its bonus."""
        gin, more = max(gins, key=lambda row: row[WORTH]), rules.big_gin_earns - rules.gin_bonus
        points = round(gin[POINTS] * POINTS_UNIT) + np.array([0, more, MAX_TARGET])
        plain, big, game = self._ended(points, Ending.WIN_BY_GIN)
        row: Floats = np.minimum(gin + big - plain, game)
        return row

    def _ended(self, points: Ints, ending: Ending) -> Floats:
        return outlook.certain(points, np.full_like(points, ending), self.stakes)


def _is_gin(position: Position, move: Move) -> bool:
    return move.action is Action.KNOCK and not (move.card and deadwood(position.held - move.card))
