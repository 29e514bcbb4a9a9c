"""Writes worth.json: what a player gains by following each principle and some popular tips.

`sharp` plays each deal normally, and again with one change. Most deals go the same way both times,
so the paired difference has a far smaller margin of error than a match between the two would have.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random

from game.engine.cards import Card, Cards
from game.engine.melds import arrange, completions
from game.engine.moves import TAKE, Action, Move, Seat
from game.engine.position import Position, legal_moves
from game.engine.public import Phase
from game.engine.result import Result
from game.engine.rules import Rules
from game.engine.state import State, deal, play
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck, win_sign
from game.opponent import sharp
from game.opponent.habits import plain_move, top_melds_or_knocks
from game.opponent.levels import LEVELS, Strategy
from game.opponent.principles.gains import WORTH_FILE
from game.opponent.principles.names import Principle

DEALS = 2000
# A card is discarded as bait only if it counts at most this much less than the usual discard.
MAX_BAIT_COST = 3


def outs(position: Position, cards: Iterable[Card]) -> Cards:
    """Return the unseen cards that would make a meld with two of the given cards."""
    return completions(Cards.of(cards)) & position.unseen


def partners_of(position: Position, card: Card, loose: Cards) -> list[Card]:
    """Return the loose cards that are one unseen card short of a meld with `card`."""
    return [other for other in loose - card if outs(position, [card, other])]


def always_knock(position: Position) -> Move:
    plain = plain_move(position)
    return plain if plain.action is Action.KNOCK else sharp.choose_move(position)


def offers_only_a_combination(position: Position) -> bool:
    """Whether the top discard makes only two thirds of a meld, and a useless card could go."""
    if TAKE not in legal_moves(position) or top_melds_or_knocks(position):
        return False
    top = position.public.pile[-1]
    loose = arrange(position.held).loose
    has_a_spare = not all(partners_of(position, card, loose | top) for card in loose)
    return has_a_spare and bool(partners_of(position, top, loose))


def take_speculatively(position: Position) -> Move:
    """Also take cards that only start a meld, except the upcard, where that is often right."""
    takes = position.public.phase is Phase.DRAW and offers_only_a_combination(position)
    return TAKE if takes else sharp.choose_move(position)


def discarding_highest(candidates: Callable[[Position, Cards, Card], Iterable[Card]]) -> Strategy:
    """Return a variant of `sharp` that discards the highest card that `candidates` offers."""

    def choose_move(position: Position) -> Move:
        move = sharp.choose_move(position)
        if move.action is not Action.DISCARD or not move.card:
            return move
        picked = candidates(position, arrange(position.held).loose, move.card)
        cards = [card for card in picked if card != position.public.just_taken] or [move.card]
        return Move(Action.DISCARD, max(cards, key=lambda card: (card.points, card == move.card)))

    return choose_move


def outside_triangles(position: Position, loose: Cards, usual: Card) -> Cards:
    """Leave out each triangle: a card with one partner of its rank and another of its suit."""
    free = loose
    for card in loose:
        partners = partners_of(position, card, loose)
        if {other.rank == card.rank for other in partners} == {True, False}:
            free -= Cards.of([card, *partners])
    return free or loose


def baits(position: Position, loose: Cards, usual: Card) -> list[Card]:
    """Return the lone cards whose discard would make a wanted card of their rank look safe."""
    wanted = {card.rank for card in outs(position, loose)}
    cheap = [card for card in loose if card.points >= usual.points - MAX_BAIT_COST]
    return [
        card for card in cheap if card.rank in wanted and not partners_of(position, card, loose)
    ]


PLAYERS: dict[str, Strategy] = {
    "sharp": sharp.choose_move,
    **{key: partial(sharp.choose_move, without=key) for key in Principle},
    "always-knock": always_knock,
    "take-on-spec": take_speculatively,
    "throw-highest": discarding_highest(lambda position, loose, usual: loose),
    "hold-triangles": discarding_highest(outside_triangles),
    "bait": discarding_highest(baits),
}
# For each key: the opponent, the player who follows the advice, and the player who ignores it.
# Baiting is tried against `sharp`, because `steady` draws no conclusions from discards.
TRIALS: dict[str, tuple[str, str, str]] = {
    **{key: ("steady", "sharp", key) for key in Principle},
    **{key: ("steady", key, "sharp") for key in ("always-knock", "take-on-spec", "throw-highest")},
    "hold-triangles": ("steady", "hold-triangles", "throw-highest"),
    "bait": ("sharp", "bait", "sharp"),
}


def results_of(state: State, names: list[str], opponent: str) -> dict[str, Result]:
    """Return each named player's result as South. Players who agree on a move share one branch."""
    while not (showdown := state.showdown()):
        position = state.position(state.public.to_move)
        if position.seat is Seat.NORTH:
            state = play(state, LEVELS[opponent](position))
            continue
        by_move = defaultdict(list)
        for name in names:
            by_move[PLAYERS[name](position)].append(name)
        branches = (results_of(play(state, move), same, opponent) for move, same in by_move.items())
        return {name: result for branch in branches for name, result in branch.items()}
    return dict.fromkeys(names, showdown.result)


def value_of(result: Result, rules: Rules) -> int:
    """Scale South's result to net points per ten hands, or to wins per hundred one-hand games."""
    # A dead hand is dealt again, so it counts as halfway between a win and a loss.
    return win_sign(result, Seat.SOUTH) * (10 * result.points if rules.target else 50)


def gains(opponent: str, rules: Rules, deals: int) -> dict[str, list[float]]:
    """Return the mean gain and its margin, for each trial that is played against this opponent."""
    trials = {key: pair for key, (against, *pair) in TRIALS.items() if against == opponent}
    names = list(dict.fromkeys(name for pair in trials.values() for name in pair))
    rng = Random(f"published {rules.target}")
    differences = defaultdict(list)
    for number in range(deals):
        results = results_of(deal(shuffled_deck(rng), Seat(number % 2), rules), names, opponent)
        for key, pair in trials.items():
            following, ignoring = (value_of(results[name], rules) for name in pair)
            differences[key].append(following - ignoring)
    return {key: [round(x, 2) for x in mean_with_margin(differences[key])] for key in trials}


def rewrite(deals: int = DEALS, path: Path = WORTH_FILE) -> None:
    figures: dict[str, dict[str, object]]
    figures = {key: {"against": against, "deals": deals} for key, (against, *_) in TRIALS.items()}
    for name, rules in ("points_in_ten_hands", Rules(target=100)), ("wins_in_a_hundred", Rules()):
        for opponent in ("steady", "sharp"):
            for key, gain in gains(opponent, rules, deals).items():
                figures[key][name] = gain
    lines = (f'  "{key}": {json.dumps(row)}' for key, row in figures.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
