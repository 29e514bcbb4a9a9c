"""Random hands for the coach to judge, with varied rules and scores. Many use up the stock."""

from typing import NamedTuple

from game.coach.advice import Advice, advise_all
from game.engine import Rules
from game.engine.moves import Action, Move, Seat
from game.engine.position import legal_moves
from game.engine.state import deal
from game.lab.playing import shuffled_deck, states_of
from game.opponent import gentle, steady
from game.opponent.levels import LEVELS
from tests.generators import taking_player
from tests.helpers import decisions_in


class Played(NamedTuple):
    advice: Advice
    move: Move


def any_rules(rng):
    target = rng.choice([0, 0, 100, 100, 100, 500])
    if rng.random() < 0.4:
        return Rules(target=target)
    has_upcard = rng.random() < 0.75
    extras = ("big_gin", "hollywood", "fiftieth_card")
    return Rules(
        target=target,
        knock_limit=rng.choice([10, 10, 10, 5, 0, 20]),
        gin_bonus=rng.choice([25, 20, 0, 60]),
        undercut_bonus=rng.choice([25, 10, 0]),
        big_gin_bonus=rng.choice([31, 50]),
        eleven_card_deal=not has_upcard,
        upcard_sets_limit=has_upcard and rng.random() < 0.4,
        spades_double=has_upcard and rng.random() < 0.5,
        **{name: rng.random() < 0.5 for name in extras},
    )


def never_knocking(position):
    move = steady.choose_move(position)
    discards = [each for each in legal_moves(position) if each.action is Action.DISCARD]
    if move.action is not Action.KNOCK or not discards:
        return move
    return Move(Action.DISCARD, move.card) if move.card else discards[0]


def judged_hand(rng):
    """Play a random hand, and return the advice on each choice with the move that was made.

    If the players are of a kind that avoids knocking, only the last twelve moves are kept.
    """
    rules = any_rules(rng)
    score = rng.randrange(rules.target or 1), rng.randrange(rules.target or 1)
    first = deal(shuffled_deck(rng), rng.choice(list(Seat)), rules, score)
    players, kind = rng.choices([gentle.choose_move, steady.choose_move], k=2), rng.random()
    if kind < 0.3:
        players = [taking_player(rng) if kind < 0.02 else never_knocking] * 2
    decisions = decisions_in(states_of(first, *players))
    decisions = decisions[-12:] if kind < 0.3 else decisions
    choices = {position: move for position, move in decisions if len(legal_moves(position)) > 1}
    advice = advise_all(list(choices), rng.choice([None, *LEVELS]))
    return list(map(Played, advice, choices.values()))


def comparisons_in(played, rng):
    """Return several comparisons of two moves in the position of `played`.

    They are the hint, the explanation of a random move other than the best, a comparison of two
    such moves if there are two, and the explanation of the move played if it was not the best.
    """
    advice = played.advice
    found = [advice.hint(), advice.explain(rng.choice(advice.ranked[1:]))]
    if len(advice.ranked) > 2:
        found.append(advice.compare(*sorted(rng.sample(advice.ranked[1:], 2), key=advice.cost)))
    if played.move != advice.best:
        found.append(advice.explain(played.move))
    return found
