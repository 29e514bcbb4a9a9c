"""The memory puzzle: watch part of a hand, then recall which of the cards you need are gone."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from game.coach.watching import ROUNDS, Watched, melding_move, watch
from game.engine.cards import Card, Cards
from game.engine.melds import completions, deadwood
from game.engine.moves import Action, Seat
from game.opponent import gentle

_MOST_ASKED = 8
_LONG_AGO = 2


class Sighting(NamedTuple):
    """A card being put on the pile, or taken from it."""

    round: int
    """The index of the first position that shows it."""
    turns_ago: int
    """How many turns the watcher has played since that round."""
    seat: Seat | None
    """Who moved the card. It is None, like `action`, for the card turned up at the deal."""
    action: Action | None


class MemoryPuzzle(Watched):
    @property
    def needed(self) -> Cards:
        """The cards that would lower the deadwood by making a meld.

        Those on top of the pile or seen in the computer's hand are neither gone nor unseen, so
        they are left out.
        """
        position, held = self.positions[-1], self.held
        asked = completions(held) & (position.unseen | Cards.of(position.public.pile[:-1]))
        return Cards.of(card for card in asked if deadwood(held | card) < deadwood(held))

    @property
    def gone(self) -> Cards:
        """The needed cards that lie under the top discard."""
        return self.needed - self.positions[-1].unseen

    @property
    def offered(self) -> Cards:
        """The cards that the computer could have taken."""
        public = self.positions[-1].public
        mine = (step for step in public.history if step.seat is Seat.SOUTH)
        thrown = (step.card for step in mine if step.action is Action.DISCARD and step.card)
        was_left = public.history[0].action is Action.PASS
        return Cards.of([*thrown, public.upcard] if was_left and public.upcard else thrown)

    @property
    def taken(self) -> Cards:
        steps = (step for step in self.positions[-1].public.history if step.seat is Seat.NORTH)
        return Cards.of(step.card for step in steps if step.action is Action.TAKE and step.card)

    def sightings(self, card: Card) -> list[Sighting]:
        """Each time that the card was seen to move, in order. For a gone card, see the last."""
        was_turned_up = card == self.positions[0].public.upcard
        return [Sighting(0, ROUNDS, None, None)] * was_turned_up + [
            Sighting(number, ROUNDS - number, step.seat, step.action)
            for number, (before, after) in enumerate(pairwise(self.positions), start=1)
            for step in after.public.history[len(before.public.history) :]
            if step.card == card
        ]


def puzzle_among(seeds: Iterable[int]) -> MemoryPuzzle | None:
    """The first of these deals that needs memory and has no answer of "all" or "none"."""
    # The gentle level often takes from the pile, which gives the watcher something to recall.
    hands = watch(seeds, melding_move, gentle.choose_move)
    puzzles = (MemoryPuzzle(*hand) for hand in hands)
    fitting = (
        puzzle
        for puzzle in puzzles
        if 0 < len(puzzle.gone) < len(puzzle.needed) <= _MOST_ASKED
        and 0 < len(puzzle.taken) < len(puzzle.offered)
        and not puzzle.offered & puzzle.held
        and any(puzzle.sightings(card)[-1].turns_ago >= _LONG_AGO for card in puzzle.gone)
    )
    return next(fitting, None)
