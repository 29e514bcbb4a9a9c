"""The `sharp` level scores each move by ten named principles, and plays the highest total.

The weights are fitted to the expert's choices, so a score is a logit: of two moves that are 1
apart, the expert plays the better e times as often. Only differences within a position matter.

A few fixed rules override the fitted weights, although the expert breaks them for tiny gains: go
gin, knock when that is safe and gin is unlikely, knock with the least deadwood, never discard a
melded card, never take a card above a three unless it melds or allows a knock, and never keep a
lone card (one that no single draw could meld) that is clearly higher than the discard.
"""

import json
from functools import cache, cached_property
from math import exp
from pathlib import Path
from typing import NamedTuple

from game.engine.cards import Card
from game.engine.melds import completions
from game.engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move
from game.engine.position import Position, legal_moves
from game.engine.public import Phase
from game.engine.rules import HAND_SIZE, STANDARD
from game.opponent.principles import features
from game.opponent.principles.features import Features, Option, option_of
from game.opponent.principles.masks import PAIRS, cards_in, highest_points, solve
from game.opponent.principles.names import Principle
from game.opponent.principles.situation import Situation

WEIGHTS_FILE = Path(__file__).with_name("principles") / "weights.json"

# The fixed rules work by adding these to a move's score, or subtracting them.
_GIN_SCORE, _BIG_GIN_SCORE = 100, 200
_BROKEN_RULE_PENALTY = 10
_PENALTY_PER_EXTRA_DEADWOOD = 2
_FORCED_KNOCK_LEAD = 0.1

# A card is "clearly higher" than another if it counts at least this many more points.
_CLEARLY_HIGHER_POINTS = 3
# A card that is this likely to extend an opponent's meld may be kept, however high it is.
_DANGEROUS_CHANCE = 0.5
_MAX_LOW_CARD_POINTS = 3
# A knock is forced if its undercut probability, plus a little for each unseen card that would give
# gin, is within the maximum. The fitted weights alone never knock late, since the expert does so
# less than half of the time, and an opponent could then wait for gin unpunished.
_RISK_PER_GIN_CARD, _MAX_KNOCK_RISK = 0.15, 0.3

Scores = dict[Principle, float]


class Weights(NamedTuple):
    """The weight of each feature, by principle and feature name. `game.lab.fitting` fits them."""

    playing: dict[str, dict[str, list[float]]]  # One weight for each of `Situation.goals`.
    knocking: dict[str, dict[str, float]]
    undercut: dict[str, float]


class ScoredMove(NamedTuple):
    total: float
    by_principle: Scores
    option: Option
    ending: Move | None  # The discard or knock that ends the turn. It is unknown before a draw.


def choose_move(position: Position, without: Principle | None = None) -> Move:
    """Return the best move. `without` ignores one principle, to measure what that is worth."""
    if position.public.phase is Phase.DISCARD:
        ending = Judge(position, without=without).best_ending().ending
        assert ending
        return ending
    moves = legal_moves(position)
    leave = DRAW if DRAW in moves else PASS
    # Most top discards are plainly useless, and skipping the scoring then halves a turn's time.
    if TAKE in moves and (without is Principle.TAKE_ONLY_MELDS or not is_top_useless(position)):
        judge = Judge(position, without=without)
        return TAKE if judge.score(TAKE).total > judge.score(leave).total else leave
    return leave


def is_top_useless(position: Position) -> bool:
    """Whether the top discard melds with nothing, is not a low card, and allows no knock."""
    top = position.public.pile[-1]
    deadwood, loose = solve(position.held.mask)
    allows_knock = deadwood - highest_points(loose) + top.points <= position.public.knock_limit
    is_low = top.points <= _MAX_LOW_CARD_POINTS
    return not (is_low or allows_knock or top in completions(position.held))


@cache
def _shipped_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_text()))


class Judge:
    """Scores the legal moves of one position. The principle `without`, if any, scores nothing."""

    def __init__(
        self, position: Position, weights: Weights | None = None, without: Principle | None = None
    ) -> None:
        self.weights = weights or _shipped_weights()
        self.without = without
        self.situation = Situation(position, without is not Principle.PLAY_TO_THE_SCORE)
        # With ten cards in hand, the discards to score are those that would follow a take.
        self._taken = position.public.pile[-1] if len(position.held) == HAND_SIZE else None
        self._eleven = position.held.mask | self.situation.barred
        self.discards = cards_in(self._eleven ^ self.situation.barred)
        deadwoods = [solve(self._eleven ^ card.mask)[0] for card in self.discards]
        self.least_deadwood = min(deadwoods)
        self.knock_card = self.discards[deadwoods.index(self.least_deadwood)]
        # A discard that leaves more deadwood than this has broken up a meld.
        self._max_deadwood = max(solve(self._eleven)[0] - 1, self.least_deadwood)
        self.loose_discards = [
            card
            for card, deadwood in zip(self.discards, deadwoods, strict=True)
            if deadwood <= self._max_deadwood
        ]

    def score(self, move: Move) -> ScoredMove:
        if move == TAKE:
            return self._score_take()
        if move.action is Action.KNOCK:
            return self._score_knock(move)
        return self._score_discard(move.card) if move.card else self.draw

    @cached_property
    def draw(self) -> ScoredMove:
        """The score of a draw or a pass, which is that of the ten cards held now."""
        option = option_of(self.situation, None, None)
        return self._total(self._weigh(features.hand_features(self.situation, option)), option)

    @cached_property
    def best_discard(self) -> ScoredMove:
        cards = self.discards if self.without is Principle.MAKE_MELDS else self.loose_discards
        if self.without is not Principle.SHED_HIGH_CARDS:
            # To save time, skip the discards that are sure to keep a clearly higher lone card.
            highest = self._highest_lone_points()
            cards = [card for card in cards if card.points + _CLEARLY_HIGHER_POINTS > highest]
        return max(map(self._score_discard, cards), key=lambda scored: scored.total)

    def best_ending(self) -> ScoredMove:
        """Return the best of all the discards and knocks."""
        public = self.situation.public
        if public.rules.big_gin and not solve(self._eleven)[0]:
            return self._score_knock(BIG_GIN)
        if self.least_deadwood > self.situation.knock_limit:
            return self.best_discard
        knock = self._score_knock(Move(Action.KNOCK, self.knock_card))
        must_knock = public.is_fiftieth_card
        return knock if must_knock or knock.total > self.best_discard.total else self.best_discard

    def undercut_chance(self) -> float:
        """Return the probability that the knock with the least deadwood would be undercut."""
        if not self.least_deadwood:
            return 0
        inputs = features.undercut_features(self.situation, self.least_deadwood)
        return 1 / (1 + exp(-_dot(self.weights.undercut, inputs)))

    def knock_features(self, undercut: float) -> Features:
        waiting = self.best_discard.option.hand
        return features.knock_features(self.situation, waiting, self.least_deadwood, undercut)

    def keeps_higher_lone_card(self, discard: Card, option: Option) -> bool:
        """Whether the hand keeps a safe card, clearly higher than `discard`, that no draw melds."""
        lone = self._safe_to_shed(option.hand.loose & ~option.hand.paired)
        return any(card.points >= discard.points + _CLEARLY_HIGHER_POINTS for card in lone)

    def _highest_lone_points(self) -> int:
        """Return the points of the highest safe loose card that no single draw could meld."""
        eleven = self._eleven
        possible = eleven | self.situation.unseen
        lone_points = [
            card.points
            for card in self._safe_to_shed(solve(eleven)[1])
            if not any(pair & eleven and pair & possible == pair for pair in PAIRS[card.index])
        ]
        return max(lone_points, default=0)

    def _safe_to_shed(self, cards: int) -> list[Card]:
        """Return the cards in the mask that are unlikely to extend one of the opponent's melds."""
        if not self.situation.knock_limit:  # When only gin ends a hand, high cards cost little.
            return []
        danger = self.situation.extends_opponent_meld
        allowed = cards_in(cards & ~self.situation.barred)
        return [card for card in allowed if danger.get(card.mask, 0) < _DANGEROUS_CHANCE]

    def _score_discard(self, card: Card) -> ScoredMove:
        option = option_of(self.situation, self._taken, card)
        scores = self._weigh(features.hand_features(self.situation, option))
        scores |= self._weigh(features.safety_features(self.situation, card))
        if self.keeps_higher_lone_card(card, option):
            scores[Principle.SHED_HIGH_CARDS] -= _BROKEN_RULE_PENALTY
        if option.hand.deadwood > self._max_deadwood:
            scores[Principle.MAKE_MELDS] -= _BROKEN_RULE_PENALTY
        return self._total(scores, option, Move(Action.DISCARD, card))

    def _score_knock(self, move: Move) -> ScoredMove:
        """Score a knock as the best discard's score, plus the reasons for and against knocking."""
        situation, rules = self.situation, self.situation.public.rules
        option = option_of(situation, self._taken, move.card)
        scores = dict(self.best_discard.by_principle)
        if not option.hand.deadwood:
            scores[Principle.GO_FOR_GIN] += _GIN_SCORE if move.card else _BIG_GIN_SCORE
            return ScoredMove(sum(scores.values()), scores, option, move)
        undercut = self.undercut_chance()
        for key, values in self.knock_features(undercut).items():
            scores[key] = scores.get(key, 0) + _dot(self.weights.knocking[key], values)
        risk = undercut * max(1, rules.undercut_bonus / STANDARD.undercut_bonus)
        gin_outs = situation.count_live(self.best_discard.option.hand.gin_cards)
        risk += _RISK_PER_GIN_CARD * gin_outs * rules.gin_bonus / STANDARD.gin_bonus
        if risk <= _MAX_KNOCK_RISK:
            # Only just beat the best discard. More would force taking any card that allows a knock.
            shortfall = self.best_discard.total - sum(scores.values())
            scores[Principle.KNOCK_EARLY] += max(0, shortfall + _FORCED_KNOCK_LEAD)
        extra_deadwood = option.hand.deadwood - self.least_deadwood
        scores[Principle.SHED_HIGH_CARDS] -= _PENALTY_PER_EXTRA_DEADWOOD * extra_deadwood
        return self._total(scores, option, move)

    def _score_take(self) -> ScoredMove:
        """Score a take by the best discard or knock that could follow it."""
        _, after, option, ending = self.best_ending()
        if self.situation.public.is_fiftieth_card:
            # The choice is between this knock and a dead hand, so only the knock's features count.
            waiting, passing = self.best_discard.by_principle, self.draw.by_principle
            scores = {key: after[key] - waiting.get(key, 0) + passing.get(key, 0) for key in after}
            return self._total(scores, option, ending)
        # A draw is also followed by a discard, so the risk of this discard is no reason to draw.
        safety = Principle.DONT_FEED, Principle.THROW_SAFE_CARDS
        scores = {key: score for key, score in after.items() if key not in safety}
        now = self.draw.option.hand
        scores |= self._weigh(features.take_features(self.situation, option.hand, now))
        if is_top_useless(self.situation.position):
            scores[Principle.TAKE_ONLY_MELDS] -= _BROKEN_RULE_PENALTY
        return self._total(scores, option, ending)

    def _weigh(self, by_principle: Features) -> Scores:
        """Return each principle's score, blending its weights for points, for a win and for gin."""
        points, win, gin = self.situation.goals
        scores = dict.fromkeys(by_principle, 0.0)
        for key, values in by_principle.items():
            weights = self.weights.playing[key]
            for name, value in values.items():
                if value:
                    for_points, for_win, for_gin = weights[name]
                    scores[key] += value * (for_points * points + for_win * win + for_gin * gin)
        return scores

    def _total(self, scores: Scores, option: Option, ending: Move | None = None) -> ScoredMove:
        if self.without:
            scores[self.without] = 0
        return ScoredMove(sum(scores.values()), scores, option, ending)


def _dot(weights: dict[str, float], values: dict[str, float]) -> float:
    return sum([weights[name] * value for name, value in values.items()])
