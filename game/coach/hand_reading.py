"""Read the hand: after a few turns, the cards in view prove something about the other side's."""

from collections.abc import Iterable

from game.coach.facts import partners_of, ways_to_meld
from game.coach.watching import Watched, melding_move, watch
from game.engine.cards import Card, Cards
from game.engine.melds import arrange, is_set
from game.engine.moves import Action, Seat
from game.opponent import gentle

_LEAST_CHOICE = 3


class Collecting(Watched):
    """The computer takes only what melds, and one card that it took fits a set or a run alone."""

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
                kinds = {is_set(pair | card) for pair in ways}
                if len(kinds) == 1 and not Cards.of(ways) - position.unseen:
                    return card
        return None

    @property
    def answer(self) -> Cards:
        """The cards that could be in that meld."""
        taken = self.taken
        return Cards.of(ways_to_meld(taken, self.positions[-1])) if taken else Cards()


class SafeThrow(Watched):
    """Of the watcher's loose cards, the computer is sure to have no meld for just one."""

    @property
    def answer(self) -> Cards:
        loose = arrange(self.held).loose
        safe = Cards.of(card for card in loose if not ways_to_meld(card, self.positions[-1]))
        return safe if len(safe) == 1 and len(loose) >= _LEAST_CHOICE else Cards()


def puzzle_among(seeds: Iterable[int]) -> Collecting | SafeThrow | None:
    """The first of these deals that allows either question."""
    # The gentle level clings to high cards, and those are the likeliest to be safe.
    hands = watch(seeds, gentle.choose_move, melding_move)
    puzzles = (each for hand in hands for each in (Collecting(*hand), SafeThrow(*hand)))
    return next((puzzle for puzzle in puzzles if puzzle.answer), None)
