"""Whether hints give a reason, sound like a teacher, come quickly, and win when followed.

The arguments are the number of hints to study and the number of games to play by them.
"""

import sys
from collections import Counter
from itertools import islice, pairwise
from math import sqrt
from random import Random
from statistics import fmean
from time import process_time

from game.coach.advice import Choices, Role, advised_move
from game.engine import Rules
from game.engine.melds import arrange
from game.engine.moves import Action, Seat
from game.engine.public import Phase
from game.engine.state import deal
from game.lab.arena.match import play_pair
from game.lab.arena.players import BUILT_IN
from game.lab.arena.report import share_won
from game.opponent import expert
from game.opponent.levels import LEVELS
from tests.benchmarks import in_process
from tests.benchmarks.margins import mean_with_margin
from tests.helpers import decisions_in, shuffled_deck, states_of


def hands(seed):
    """Each level in the player's seat against each level, in single hands and games to 100."""
    rng = Random(seed)
    while True:
        target = rng.choice([0, 100])
        score = rng.randrange(target or 1), rng.randrange(target or 1)
        first = deal(shuffled_deck(rng), rng.choice(list(Seat)), Rules(target=target), score)
        yield decisions_in(states_of(first, *rng.choices(list(LEVELS.values()), k=2)))


def keeps_a_higher_lone_card(position, thrown):
    """A lone card is loose, and no other loose card could share a meld with it."""
    loose = arrange(position.held).loose

    def is_lone(card):
        gaps = [(abs(card.rank - each.rank), card.suit == each.suit) for each in loose - card]
        return not any(gap == 0 or (gap <= 2 and is_suited) for gap, is_suited in gaps)

    lone = [card for card in loose if is_lone(card) and card != position.public.just_taken]
    return thrown in lone and any(card.points >= thrown.points + 3 for card in lone)


def show_share(name, flags):
    share = fmean(flags)
    margin = 1.96 * sqrt(share * (1 - share) / len(flags))
    print(f"{name}: {share:.1%} ± {margin:.1%} of {len(flags):,}")


def study(count):
    decisions = islice((each for hand in hands("hints") for each in hand), count)
    judged = [(Choices(position), played) for position, played in decisions]
    hints = [choices.hint() for choices, _ in judged]
    discards = [hint for hint in hints if hint.move.action is Action.DISCARD]
    mistakes = [choices.against(played) for choices, played in judged if choices.is_mistake(played)]
    show_share("hints that a principle explains", [bool(each.principle) for each in hints])
    show_share("the same, of discards", [bool(each.principle) for each in discards])
    show_share("the same, of mistakes", [bool(each.principle) for each in mistakes])
    show_share(
        "discards that keep a higher lone card",
        [keeps_a_higher_lone_card(each.position, each.move.card) for each in discards],
    )
    show_share("discards that are close calls", [each.is_close for each in discards])
    show_share("discards that show a taken card", [Role.TAKEN in each.cards for each in discards])
    print(dict(Counter(str(each.principle) for each in hints).most_common()))


def time_hints(turns=500):
    """The expert's turn is its draw and its discard. A hint is for one of them, in words."""
    from game.web.advice.hints import tell

    def hint(position):
        choices = Choices(position)
        tell(choices.hint(), *choices.preferred[1:2])

    def seconds(ask, *positions):
        start = process_time()
        for position in positions:
            ask(position)
        return process_time() - start

    pairs = (
        (before, position)
        for hand in hands("times")
        for (before, _), (position, _) in pairwise(hand)
        if position.public.phase is Phase.DISCARD
    )
    times = [
        (seconds(hint, draw), seconds(hint, throw), seconds(expert.choose_move, draw, throw))
        for draw, throw in list(islice(pairs, turns + 1))
    ][1:]
    turn = fmean(each[-1] for each in times)
    print(f"an expert's turn: {1000 * turn:.1f} ms")
    for at, name in enumerate(("draw", "discard")):
        ratio, margin = mean_with_margin([each[at] / turn for each in times])
        print(f"a hint for a {name}: {ratio:.2f} ± {margin:.2f} turns")


def follow_every_hint(games):
    kept_higher = []

    def coach(position):
        move = advised_move(position)
        if move.action is Action.DISCARD:
            kept_higher.append(keeps_a_higher_lone_card(position, move.card))
        return move

    BUILT_IN["coach"] = coach
    pairs = [
        play_pair(("coach", "expert"), Rules(target=100), f"hints {n}") for n in range(games // 2)
    ]
    share, low, high = share_won(pairs)
    print(
        f"following every hint wins {share:.1%} ({low:.1%} to {high:.1%}) of {games:,} games to 100"
    )
    show_share("discards in those games that keep a higher lone card", kept_higher)


def main(count=5000, games=400):
    in_process.set_up()
    time_hints()
    study(count)
    if games:
        follow_every_hint(games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
