"""Puzzles in which the player watches the first turns of a hand, and is then asked about them.

The hand is dealt from a seed and played by fixed strategies, so a seed always gives the same
puzzle. The watcher is in the south seat, and the computer is in the north.
"""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from game.coach.facts import partners_of, ways_to_meld
from game.engine.cards import DECK, Card, Cards
from game.engine.melds import arrange, completions, deadwood, is_set
from game.engine.moves import Action, Move, Seat, Step
from game.engine.position import Position
from game.engine.public import Phase
from game.engine.rules import Rules
from game.engine.state import deal, play
from game.opponent import gentle
from game.opponent.habits import least_deadwood_discard, take_turn, top_melds_or_knocks
from game.opponent.levels import Strategy

# The number of rounds that are watched. A round ends when the computer discards.
ROUNDS = 5
_MAX_CARDS_TO_RECALL = 8
_MIN_DISCARDS_TO_CHOOSE_FROM = 3


class WatchedHand(NamedTuple):
    seed: int
    positions: list[Position]
    """What the watcher can see at the deal, and then after each round."""
    computer_held: Cards

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def moves_in(self, round_number: int) -> tuple[Step, ...]:
        before, after = self.positions[round_number - 1 : round_number + 1]
        return after.public.history[len(before.public.history) :]


class Sighting(NamedTuple):
    """A card being put on the discard pile or taken from it. The upcard is put there in round 0."""

    round: int
    seat: Seat | None = None
    action: Action | None = None

    @property
    def turns_ago(self) -> int:
        return ROUNDS - self.round


class MemoryPuzzle(WatchedHand):
    """Asks which needed cards are buried in the pile, and which discards the computer took."""

    @property
    def needed(self) -> Cards:
        """The cards, unseen or buried in the pile, that would meld and lower the deadwood."""
        held, buried = self.position.held, Cards.of(self.position.public.pile[:-1])
        melding = completions(held) & (self.position.unseen | buried)
        return Cards.of(card for card in melding if deadwood(held | card) < deadwood(held))

    @property
    def gone(self) -> Cards:
        return self.needed - self.position.unseen

    @property
    def offered(self) -> Cards:
        """The cards that the computer could have taken from the pile."""
        return self.taken | self.position.public.clues_about(Seat.NORTH).declined

    @property
    def taken(self) -> Cards:
        steps = (step for step in self.position.public.history if step.seat is Seat.NORTH)
        return Cards.of(step.card for step in steps if step.action is Action.TAKE and step.card)

    def sightings(self, card: Card) -> list[Sighting]:
        at_the_deal = [Sighting(0)] if card == self.position.public.upcard else []
        return at_the_deal + [
            Sighting(number, step.seat, step.action)
            for number in range(1, ROUNDS + 1)
            for step in self.moves_in(number)
            if step.card == card
        ]


class CollectingPuzzle(WatchedHand):
    """Asks which cards could be in the meld for which the computer took a card."""

    @property
    def taken(self) -> Card | None:
        """The last card that the computer took that can only be in a set, or only in a run."""
        discarded_since = Cards()
        for step in reversed(self.position.public.history):
            if step.seat is not Seat.NORTH or not (card := step.card):
                continue
            if step.action is Action.DISCARD:
                discarded_since |= card
            # If it has since discarded a related card, the computer may have broken the meld up.
            elif not (partners_of(card) | card) & discarded_since:
                pairs = ways_to_meld(card, self.position)
                is_one_kind = len({is_set(pair | card) for pair in pairs}) == 1
                if is_one_kind and not Cards.of(pairs) - self.position.unseen:
                    return card
        return None

    @property
    def answer(self) -> Cards:
        taken = self.taken
        return Cards.of(ways_to_meld(taken, self.position)) if taken else Cards()


class SafeDiscardPuzzle(WatchedHand):
    """Asks which one of the watcher's unmelded cards the computer certainly cannot meld."""

    @property
    def answer(self) -> Cards:
        """The safe card, or no cards if this hand does not make a puzzle."""
        loose = arrange(self.position.held).loose
        safe = Cards.of(card for card in loose if not ways_to_meld(card, self.position))
        return safe if len(safe) == 1 and len(loose) >= _MIN_DISCARDS_TO_CHOOSE_FROM else Cards()


def find_memory_puzzle(seeds: Iterable[int]) -> MemoryPuzzle | None:
    """Return the first hand in which a card that the watcher needs went at least two turns ago.

    The answer to each of the two questions must be some of the cards shown, and not all or none.
    """
    # The gentle level often takes from the pile, which gives the watcher something to recall.
    for hand in _play_hands(seeds, watcher=_melding_move, computer=gentle.choose_move):
        puzzle = MemoryPuzzle(*hand)
        if (
            0 < len(puzzle.gone) < len(puzzle.needed) <= _MAX_CARDS_TO_RECALL
            and 0 < len(puzzle.taken) < len(puzzle.offered)
            and not puzzle.offered & puzzle.position.held
            and any(puzzle.sightings(card)[-1].turns_ago >= 2 for card in puzzle.gone)
        ):
            return puzzle
    return None


def find_reading_puzzle(seeds: Iterable[int]) -> CollectingPuzzle | SafeDiscardPuzzle | None:
    """Return the first hand in which the visible cards prove something about the computer's."""
    # The gentle level holds on to high cards, and those are the likeliest to be safe discards.
    for hand in _play_hands(seeds, watcher=gentle.choose_move, computer=_melding_move):
        for puzzle in (CollectingPuzzle(*hand), SafeDiscardPuzzle(*hand)):
            if puzzle.answer:
                return puzzle
    return None


def _play_hands(
    seeds: Iterable[int], watcher: Strategy, computer: Strategy
) -> Iterator[WatchedHand]:
    """Play the first rounds of each seed's deal, skipping any hand that ends too soon."""
    for seed in seeds:
        # Unlike shuffle(), random() is guaranteed to give the same results in every Python version.
        rng = Random(seed)
        state = deal(sorted(DECK, key=lambda _: rng.random()), Seat.NORTH, Rules(target=100))
        positions = [state.position(Seat.SOUTH)]
        while len(positions) <= ROUNDS and state.public.phase is not Phase.OVER:
            seat = state.public.to_move
            move = (watcher, computer)[seat](state.position(seat))
            state = play(state, move)
            if seat is Seat.NORTH and move.action is Action.DISCARD:
                positions.append(state.position(Seat.SOUTH))
        if len(positions) > ROUNDS:
            yield WatchedHand(seed, positions, state.held[Seat.NORTH])


def _melding_move(position: Position) -> Move:
    """Take a discard only to meld it or to knock, and discard to leave the least deadwood."""
    return take_turn(position, top_melds_or_knocks, least_deadwood_discard)
