"""Read the hand: after a few turns, the cards in view prove something about the other side's."""

from itertools import count

from game.coach.facts import partners_of, ways_to_meld
from game.coach.watching import Watched, watch
from game.engine.cards import Card, Cards
from game.engine.melds import arrange
from game.engine.moves import Action, Seat
from game.opponent import steady

_LEAST_CHOICE = 4


class Collecting(Watched):
    """The computer takes only what melds, and one card that it took can have melded in one way."""

    @property
    def taken(self) -> Card | None:
        """The latest such card."""
        position, thrown_since = self.positions[-1], Cards()
        for step in reversed(position.public.history):
            if step.seat is not Seat.NORTH or not (card := step.card):
                continue
            if step.action is Action.DISCARD:
                thrown_since |= card
            # A partner that it threw later might have been in the meld, and would spoil the proof.
            elif not (partners_of(card) | card) & thrown_since:
                ways = ways_to_meld(card, position)
                if len(ways) == 1 and not ways[0] - position.unseen:
                    return card
        return None

    @property
    def answer(self) -> Cards:
        taken = self.taken
        return ways_to_meld(taken, self.positions[-1])[0] if taken else Cards()


class SafeThrow(Watched):
    """Of the watcher's loose cards, the computer is sure to have no meld for just one."""

    @property
    def answer(self) -> Cards:
        loose = arrange(self.held).loose
        safe = Cards.of(card for card in loose if not ways_to_meld(card, self.positions[-1]))
        return safe if len(safe) == 1 and len(loose) >= _LEAST_CHOICE else Cards()


def puzzle_from(seed: int) -> Collecting | SafeThrow:
    """An even seed asks what the computer collects, and an odd one which throw is safe."""
    kind = SafeThrow if seed % 2 else Collecting
    hands = watch(count(seed, 2), steady.choose_move, steady.choose_move)
    return next(puzzle for hand in hands if (puzzle := kind(*hand)).answer)
