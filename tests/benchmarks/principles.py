"""What each principle is worth, and what some popular tips cost.

A changed `sharp` plays `sharp` itself on paired deals. Name keys to measure only those.
"""

import json
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from game.engine import Rules
from game.engine.cards import Cards
from game.engine.melds import arrange, completions
from game.engine.moves import TAKE, Action, Move
from game.engine.position import legal_moves
from game.engine.rules import ONE_HAND
from game.lab.arena.match import play_pair
from game.lab.arena.players import BUILT_IN
from game.lab.arena.report import share_won
from game.opponent import sharp
from game.opponent.habits import plain_move
from game.opponent.principles.keys import Principle
from game.opponent.principles.worth import WORTH_FILE, Share


def always_knock(position):
    plain = plain_move(position)
    return plain if plain.action is Action.KNOCK else sharp.choose_move(position)


def take_on_spec(position):
    """It also takes a card that makes a live combination, if it has a lone card to throw."""
    if TAKE in legal_moves(position):
        top, loose, unseen = position.public.pile[-1], arrange(position.held).loose, position.unseen

        def is_paired(card):
            return any(completions(Cards.of([card, other])) & unseen for other in loose - card)

        if is_paired(top) and not all(map(is_paired, loose)):
            return TAKE
    return sharp.choose_move(position)


def throw_highest(position):
    move = sharp.choose_move(position)
    if move.action is not Action.DISCARD:
        return move
    loose = [card for card in arrange(position.held).loose if card != position.public.just_taken]
    highest = max([move.card, *loose], key=lambda card: card.points)
    return Move(Action.DISCARD, highest)


CHANGED = {
    "without": {key.value: partial(sharp.choose_move, without=key) for key in Principle},
    "following": {
        "always-knock": always_knock,
        "take-on-spec": take_on_spec,
        "throw-highest": throw_highest,
    },
}


def play(group, key, against, target, number):
    BUILT_IN["changed"] = CHANGED[group][key]
    return play_pair(("changed", against), Rules(target=target), f"published {number}")


def match(pool, group, key, against, target, games):
    numbers = range((games + 1) // 2)
    pairs = list(pool.map(partial(play, group, key, against, target), numbers, chunksize=10))
    return Share(2 * len(pairs), *(round(figure, 3) for figure in share_won(pairs)))._asdict()


def read_options():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", help="default: all")
    parser.add_argument("--games", type=int, default=20_000, help="to 100; default: %(default)s")
    parser.add_argument("--hands", type=int, default=40_000, help="one-hand; default: %(default)s")
    parser.add_argument("--against", choices=BUILT_IN, default="sharp")
    parser.add_argument("--jobs", type=int, help="processes; default: one for each core")
    parser.add_argument("--save", action="store_true", help="put the figures in worth.json")
    options = parser.parse_args()
    known = [key for strategies in CHANGED.values() for key in strategies]
    if not set(options.keys) <= set(known):
        parser.error(f"The keys are: {', '.join(known)}.")
    if min(options.games, options.hands) < 1:
        parser.error("--games and --hands must be 1 or more.")
    if options.save and options.against != "sharp":
        parser.error("Only figures against sharp can be saved.")
    options.keys = options.keys or known
    return options


def main():
    options, figures = read_options(), json.loads(WORTH_FILE.read_text())
    with ProcessPoolExecutor(options.jobs) as pool:
        for group, strategies in CHANGED.items():
            for key in [key for key in strategies if key in options.keys]:
                measure = partial(match, pool, group, key, options.against)
                figures[group][key] = {
                    "to_100": measure(100, options.games),
                    "one_hand": measure(ONE_HAND, options.hands),
                }
                print(group, key, figures[group][key], flush=True)
                if options.save:
                    WORTH_FILE.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
