"""What each principle is worth, and what some popular tips bring. It writes worth.json.

`sharp` plays each deal as it is, and again with each change. Most deals go the same way both times,
so the difference has a far smaller margin than a match between the two would have.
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
from game.opponent.principles.keys import Principle
from game.opponent.principles.worth import WORTH_FILE

DEALS = 2000
# A bait is thrown only if it counts at most this much less than the usual discard.
PRICE_OF_BAIT = 3


def outs(position: Position, cards: Iterable[Card]) -> Cards:
    return completions(Cards.of(cards)) & position.unseen


def partners_of(position: Position, card: Card, loose: Cards) -> list[Card]:
    return [other for other in loose - card if outs(position, [card, other])]


def always_knock(position: Position) -> Move:
    plain = plain_move(position)
    return plain if plain.action is Action.KNOCK else sharp.choose_move(position)


def offers_only_a_combination(position: Position) -> bool:
    """Whether the top card makes a live combination but no meld, with a lone card left to throw."""
    if TAKE not in legal_moves(position) or top_melds_or_knocks(position):
        return False
    top, loose = position.public.pile[-1], arrange(position.held).loose
    has_a_spare = not all(partners_of(position, card, loose | top) for card in loose)
    return has_a_spare and bool(partners_of(position, top, loose))


def take_on_spec(position: Position) -> Move:
    """The first upcard is left out, since the coach usually does take that for a combination."""
    takes = position.public.phase is Phase.DRAW and offers_only_a_combination(position)
    return TAKE if takes else sharp.choose_move(position)


def throwing_the_highest(candidates: Callable[[Position, Cards, Card], Iterable[Card]]) -> Strategy:
    """`sharp`, but its discard is the highest of the loose cards that `candidates` picks."""

    def choose_move(position: Position) -> Move:
        move = sharp.choose_move(position)
        if move.action is not Action.DISCARD or not move.card:
            return move
        picked = candidates(position, arrange(position.held).loose, move.card)
        cards = [card for card in picked if card != position.public.just_taken] or [move.card]
        return Move(Action.DISCARD, max(cards, key=lambda card: (card.points, card == move.card)))

    return choose_move


def any_card(position: Position, loose: Cards, usual: Card) -> Cards:
    return loose


def outside_triangles(position: Position, loose: Cards, usual: Card) -> Cards:
    """A triangle is a card with two live partners, one of its rank and one of its suit."""
    free = loose
    for card in loose:
        partners = partners_of(position, card, loose)
        if {other.rank == card.rank for other in partners} == {True, False}:
            free -= Cards.of([card, *partners])
    return free or loose


def baits(position: Position, loose: Cards, usual: Card) -> list[Card]:
    """Lone cards of the same rank as a card that would make a meld, which then looks safe."""
    wanted = {card.rank for card in outs(position, loose)}
    cheap = [card for card in loose if card.points >= usual.points - PRICE_OF_BAIT]
    return [
        card for card in cheap if card.rank in wanted and not partners_of(position, card, loose)
    ]


PLAYERS: dict[str, Strategy] = {
    "sharp": sharp.choose_move,
    **{key: partial(sharp.choose_move, without=key) for key in Principle},
    "always-knock": always_knock,
    "take-on-spec": take_on_spec,
    "throw-highest": throwing_the_highest(any_card),
    "hold-triangles": throwing_the_highest(outside_triangles),
    "bait": throwing_the_highest(baits),
}
# By key: the opponent, who follows the advice, and who does not. Only sharp reads discards.
TRIALS: dict[str, tuple[str, str, str]] = {
    **{key: ("steady", "sharp", key) for key in Principle},
    **{key: ("steady", key, "sharp") for key in ("always-knock", "take-on-spec", "throw-highest")},
    "hold-triangles": ("steady", "hold-triangles", "throw-highest"),
    "bait": ("sharp", "bait", "sharp"),
}


def results_of(state: State, names: list[str], opponent: str) -> dict[str, Result]:
    """Each player's result as South. Those that make the same move share the play after it."""
    while not (showdown := state.showdown()):
        position, by_move = state.position(state.public.to_move), defaultdict(list)
        if position.seat is Seat.NORTH:
            state = play(state, LEVELS[opponent](position))
            continue
        for name in names:
            by_move[PLAYERS[name](position)].append(name)
        branches = (results_of(play(state, move), same, opponent) for move, same in by_move.items())
        return {name: result for branch in branches for name, result in branch.items()}
    return dict.fromkeys(names, showdown.result)


# A dead hand is dealt again, so it counts as half a win.
MEASURES: dict[str, tuple[Rules, Callable[[Result], int]]] = {
    "points_in_ten_hands": (
        Rules(target=100),
        lambda result: 10 * win_sign(result, Seat.SOUTH) * result.points,
    ),
    "wins_in_a_hundred": (Rules(), lambda result: 50 * win_sign(result, Seat.SOUTH)),
}


def gains(
    opponent: str, rules: Rules, value: Callable[[Result], int], deals: int
) -> dict[str, list[float]]:
    trials = {key: pair for key, (against, *pair) in TRIALS.items() if against == opponent}
    names = list(dict.fromkeys(name for pair in trials.values() for name in pair))
    rng, found = Random(f"published {rules.target}"), defaultdict(list)
    for number in range(deals):
        results = results_of(deal(shuffled_deck(rng), Seat(number % 2), rules), names, opponent)
        for key, (following, ignoring) in trials.items():
            found[key].append(value(results[following]) - value(results[ignoring]))
    return {key: [round(each, 2) for each in mean_with_margin(found[key])] for key in trials}


def rewrite(deals: int = DEALS, path: Path = WORTH_FILE) -> None:
    figures: dict[str, dict[str, object]]
    figures = {key: {"against": against, "deals": deals} for key, (against, *_) in TRIALS.items()}
    for name, measure in MEASURES.items():
        for opponent in ("steady", "sharp"):
            for key, gain in gains(opponent, *measure, deals).items():
                figures[key][name] = gain
    lines = (f'  "{key}": {json.dumps(each)}' for key, each in figures.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
