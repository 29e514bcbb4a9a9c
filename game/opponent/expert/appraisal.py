"""The expert at a real table: what it expects of every legal move, and the one that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from game.engine.cards import DECK
from game.engine.melds import deadwood
from game.engine.moves import BIG_GIN, TAKE, Action, Move
from game.engine.position import Position, legal_moves, objection
from game.engine.public import Phase, advance
from game.opponent.batch.knowledge import Knowledge, knowledge_of
from game.opponent.batch.masks import Floats, Ints
from game.opponent.expert import network, outlook, stakes
from game.opponent.expert.belief import Belief, infer
from game.opponent.expert.outlook import ENDINGS, POINTS, POINTS_UNIT, WORTH, Ending
from game.opponent.expert.valuation import Expert, Options, shortlist


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What is likely to follow a move, if the seat then plays as the expert does."""

    win_chance: float
    """Of winning the game, if its later hands are between equals."""
    points: float
    """What the seat can expect to score in this hand, less what the other side can."""
    endings: dict[Ending, float]
    cost: float
    """The win chance given up against the expert's move, in points: see `stakes.in_points`."""

    @property
    def undercut(self) -> float:
        """The chance that this seat knocks and is undercut. For a knock, it is that knock's."""
        return self.endings[Ending.LOSS_BY_UNDERCUT]


@cache
def trained() -> Expert:
    return Expert(network.load())


def choose_move(position: Position) -> Move:
    moves = legal_moves(position)
    return moves[0] if len(moves) == 1 else _weigh(position, every_move=False)[0]


def appraise_all(
    positions: Sequence[Position], against: str | None = None
) -> list[dict[Move, Appraisal]]:
    return [appraise(position, against) for position in positions]


def appraise(position: Position, against: str | None = None) -> dict[Move, Appraisal]:
    """Every legal move: the expert's own first, and then the others from the least costly."""
    best, outlooks = _weigh(position, every_move=True)
    seat, multiplier = knowledge_of(position), position.public.multiplier
    moves, rows = list(outlooks), np.array(list(outlooks.values()))
    chances = stakes.win_chance(rows[:, WORTH], seat.need, seat.they_need)
    given_up = (outlooks[best][WORTH] - rows[:, WORTH]).clip(0)
    costs = multiplier * stakes.in_points(given_up, seat.need, seat.they_need)
    return {
        moves[at]: Appraisal(
            win_chance=float(chances[at]),
            points=float(rows[at, POINTS]) * POINTS_UNIT * multiplier,
            endings=dict(zip(Ending, rows[at, ENDINGS].tolist(), strict=True)),
            cost=float(costs[at]),
        )
        for at in sorted(range(len(moves)), key=lambda at: (moves[at] != best, costs[at]))
    }


def belief_about(position: Position, against: str | None = None) -> Belief:
    """What the expert makes of the other hand. Each field is one row, indexed by `Card.index`."""
    seat = knowledge_of(position)
    belief = infer(trained().networks.belief, seat).settled(seat)
    return Belief._make(field[0] for field in belief)


def _weigh(position: Position, every_move: bool) -> tuple[Move, dict[Move, Floats]]:
    """The expert's move, and the outlook of each move that was weighed."""
    expert, seat = trained(), knowledge_of(position)
    belief = infer(expert.networks.belief, seat)
    if position.public.phase is Phase.DISCARD:
        likely = shortlist(seat)
        options = expert.weigh_throws(seat, belief, seat.held & ~seat.top if every_move else likely)
        return _choose_throw(position, seat, belief, options, likely)

    moves = legal_moves(position)
    leave = next(move for move in moves if move != TAKE)
    if TAKE not in moves:
        return leave, {leave: _possible(expert.weigh_leaving(seat, belief).playing_on, seat)[0]}
    top, likely = position.public.pile[-1], shortlist(seat.after_take())
    leaving, taking = expert.weigh_pick_up(seat, belief, likely)
    taken = Position(position.seat, advance(position.public, TAKE), position.held | top, top)
    throw, after = _choose_throw(taken, seat, belief, taking, likely)
    outlooks = {leave: _possible(leaving.playing_on, seat)[0], TAKE: after[throw]}
    takes = _is_gin(taken, throw) or outlooks[TAKE][WORTH] > outlooks[leave][WORTH]
    return TAKE if takes else leave, outlooks


def _choose_throw(
    position: Position, seat: Knowledge, belief: Belief, options: Options, likely: Ints
) -> tuple[Move, dict[Move, Floats]]:
    """Adds what the networks do not know: the fiftieth card, big gin, and what is legal."""
    playing_on, knocking = options.playing_on, options.knocking
    if position.public.is_last_turn:
        gin_risk = belief.goes_gin[0, options.card] * position.public.rules.fiftieth_card
        lost = _ended(-options.deadwood - seat.gin_bonus, Ending.LOSS_BY_GIN, seat)
        dead = _ended(0 * options.deadwood, Ending.DEAD, seat)
        playing_on = dead + gin_risk[:, None] * (lost - dead)
    if (is_gin := options.deadwood == 0).any():
        # Gin scores at least its bonus, which is all that it needs in a game of one hand.
        [least] = _ended(seat.gin_bonus, Ending.WIN_BY_GIN, seat)
        knocking[is_gin] = np.maximum(knocking[is_gin], least)

    # Of equal worths the first is played, so a knock comes before a discard, and the lowest first.
    order = options.deadwood.argsort(kind="stable")
    cards, outlooks = [DECK[card] for card in options.card[order]], {}
    for action, rows in ((Action.KNOCK, knocking), (Action.DISCARD, playing_on)):
        if action is Action.DISCARD or options.deadwood.min() <= position.public.knock_limit:
            for card, row in zip(cards, _possible(rows[order], seat), strict=True):
                if not objection(position, move := Move(action, card)):
                    outlooks[move] = row
    gins = [move for move in outlooks if _is_gin(position, move)] if is_gin.any() else []
    if gins and not objection(position, BIG_GIN):
        outlooks[BIG_GIN] = _big_gin(position, seat, [outlooks[move] for move in gins])
        return BIG_GIN, outlooks
    choices = gins or [move for move in outlooks if move.card and move.card.mask & likely[0]]
    return max(choices or outlooks, key=lambda move: outlooks[move][WORTH]), outlooks


def _big_gin(position: Position, seat: Knowledge, gins: list[Floats]) -> Floats:
    """The networks value ten cards, so big gin is the best gin with the rest of its bonus."""
    rules, gin = position.public.rules, max(gins, key=lambda row: row[WORTH])
    points = round(gin[POINTS] * POINTS_UNIT) + np.array([0, rules.big_gin_earns - rules.gin_bonus])
    plain, big = _ended(points, Ending.WIN_BY_GIN, seat)
    row: Floats = _possible((gin + big - plain)[None], seat)[0]
    return row


def _is_gin(position: Position, move: Move) -> bool:
    return move.action is Action.KNOCK and not (move.card and deadwood(position.held - move.card))


def _ended(points: Ints, ending: Ending, seat: Knowledge) -> Floats:
    return outlook.certain(points, np.full_like(points, ending), seat.need, seat.they_need)


def _possible(rows: Floats, seat: Knowledge) -> Floats:
    """No move is worth more than winning the game, or less than losing it."""
    lost, won = _lost_and_won(int(seat.need[0]), int(seat.they_need[0]))
    rows[:, WORTH] = np.minimum(np.maximum(rows[:, WORTH], lost), won)
    return rows


@lru_cache(maxsize=1024)
def _lost_and_won(need: int, they_need: int) -> Floats:
    return stakes.worth(np.array([-they_need, need]), np.array(need), np.array(they_need))
