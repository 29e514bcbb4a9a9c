"""Tests the measure of luck: its bias, its false alarms, and how often it catches a cheat."""

import sys
from dataclasses import replace
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from game.coach import luck
from game.engine.melds import deadwood
from game.engine.moves import DRAW, Seat
from game.engine.public import Phase
from game.engine.state import deal, play
from game.lab.margins import mean_with_margin
from game.lab.playing import shuffled_deck
from game.opponent.levels import LEVELS

VISITOR, COMPUTER = Seat
RECORD = 50


def hand_played(rng, visitor, computer, fixed=(0, 0), is_deal_stacked=False):
    """Return a hand's luck. `fixed` is the share of each seat's draws rigged for the computer."""
    state = deal(shuffled_deck(rng), rng.choice(list(Seat)))
    if is_deal_stacked:
        state = replace(state, held=tuple(sorted(state.held, key=deadwood, reverse=True)))
    states = [state]
    while state.public.phase is not Phase.OVER:
        seat = state.public.to_move
        move = (visitor, computer)[seat](state.position(seat))
        if move == DRAW and rng.random() < fixed[seat]:
            state = with_draw_fixed(state, seat)
        states.append(state := play(state, move))
    return luck.luck_in([tuple(map(each.position, Seat)) for each in states])


def with_draw_fixed(state, seat):
    """Move a card to the top of the stock that helps the computer, or is no use to the visitor."""
    held = state.held[seat]
    melds = {card: deadwood(held | card) <= deadwood(held) for card in state.stock}
    top = max(state.stock, key=lambda card: melds[card] == (seat is COMPUTER))
    return replace(state, stock=(top, *(card for card in state.stock if card != top)))


def surplus(side):
    return sum(draw.helped - draw.chance for draw in side.draws)


def records_of(hands):
    return [hands[start : start + RECORD] for start in range(0, len(hands), RECORD)]


def alarms(records, gap_in, seats=tuple(Seat)):
    """Return the share of records said to favour one of `seats`, with Wilson's 95% interval."""
    hits, count, z = sum(gap_in(each).favoured in seats for each in records), len(records), 1.96
    middle, margin = hits + z**2 / 2, z * sqrt(hits * (count - hits) / count + z**2 / 4)
    low, high = (middle - margin) / (count + z**2), (middle + margin) / (count + z**2)
    return f"{hits / count:.1%} ({low:.1%} to {high:.1%})"


def measure_the_deal(deals=200_000):
    rng = Random("deals")
    pairs = [list(map(deadwood, deal(shuffled_deck(rng), VISITOR).held)) for _ in range(deals)]
    mean, deviation = fmean(a + b for a, b in pairs) / 2, pstdev(a - b for a, b in pairs)
    print(f"deadwood dealt: {mean:.2f}; the deviation of the gap: {deviation:.2f}")


def play_fairly(level, count, seed=""):
    rng = Random(level + seed)
    hands = [hand_played(rng, LEVELS["steady"], LEVELS[level]) for _ in range(count)]
    print(f"steady against {level}, {count:,} fair hands. A hand's mean:")
    for name, values in {
        "lead in deadwood dealt": [luck.gap_in_deals([hand]).lead for hand in hands],
        "helpful draws beyond those expected, for steady": [surplus(hand[0]) for hand in hands],
        f"the same, for {level}": [surplus(hand[1]) for hand in hands],
    }.items():
        print("  {}: {:+.3f} ± {:.3f}".format(name, *mean_with_margin(values)))
    return hands


def main(count=2000):
    measure_the_deal()
    fair = [hand for level in LEVELS for hand in play_fairly(level, count)]
    for name, records in (("one hand", [[hand] for hand in fair]), ("fifty", records_of(fair))):
        print(f"called unusual in {name}, of {len(records):,}:")
        print(f"  deals {alarms(records, luck.gap_in_deals)}")
        print(f"  draws {alarms(records, luck.gap_in_draws)}")

    # A larger sample against one fast level would show a bias too small for the runs above.
    play_fairly("steady", 6 * count, seed=" again")

    rng, steady = Random("stacked"), LEVELS["steady"]
    print(f"records of fifty hands said to favour the computer, of {count // RECORD}:")
    for fixed in ((0, 0.1), (0, 0.2), (0.5, 0)):
        hands = [hand_played(rng, steady, steady, fixed) for _ in range(count)]
        caught = alarms(records_of(hands), luck.gap_in_draws, [COMPUTER])
        print("  {:.0%} of the visitor's draws fixed and {:.0%} of its own:".format(*fixed), caught)
    for share in (0.5, 1):
        stacked = (rng.random() < share for _ in range(count))
        hands = [hand_played(rng, steady, steady, is_deal_stacked=each) for each in stacked]
        caught = alarms(records_of(hands), luck.gap_in_deals, [COMPUTER])
        print(f"  the better ten cards in {share:.0%} of deals: {caught}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
