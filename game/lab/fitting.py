"""Fits `sharp`'s weights to the expert's choices: `python -m game.lab.fitting`.

Each stage needs the weights of the one before, because a knock is compared with the best discard,
and a take is scored by the best discard or knock that could follow it.
"""

import json
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from math import inf
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import trange

from game.engine.cards import Cards
from game.engine.moves import TAKE, Action, Move, Seat
from game.engine.position import Position, legal_moves
from game.engine.public import Phase
from game.engine.rules import ONE_HAND, PRESETS
from game.engine.scoring import Outcome, settle
from game.engine.state import State, deal, play
from game.lab.logit import ConditionalLogit
from game.lab.playing import shuffled_deck
from game.opponent import expert, steady
from game.opponent.principles import features
from game.opponent.principles.names import Principle
from game.opponent.sharp import WEIGHTS_FILE, Judge, Weights, is_top_useless

FeatureKey = tuple[Principle, str]

DEFAULT_HANDS = 1500
_MIN_HANDS = 20  # With fewer hands there may be no knock to learn from.
_BATCH_SIZE = 250
# Plainly bad moves are many and teach little, so they are included in only one decision in 8.
_BAD_MOVES_EVERY = 8
# Each hand picks from these at random, so a repeated entry is more frequent.
_RULES = ("standard",) * 7 + ("oklahoma", "straight", "old")
_TARGETS = (100, 100, 100, ONE_HAND)


class Decision(NamedTuple):
    position: Position
    move: Move  # The expert's choice.
    opponent_held: Cards  # This shows whether a knock would have been undercut.


def main(arguments: list[str] | None = None) -> None:
    about = "Fit the principles' weights to the expert's choices."
    parser = ArgumentParser("python -m game.lab.fitting", description=about)
    parser.add_argument("--hands", type=int, default=DEFAULT_HANDS, help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="default: sharp's own")
    options = parser.parse_args(arguments)
    if options.hands < _MIN_HANDS:
        parser.error(f"--hands must be {_MIN_HANDS} or more.")
    if options.output.is_dir() or not options.output.parent.is_dir():
        parser.error("--output must name a file in a folder that exists.")
    rewrite(options.hands, options.output)


def rewrite(hands: int = DEFAULT_HANDS, path: Path = WEIGHTS_FILE) -> None:
    """Have the expert play this many hands, and write the weights that best predict its moves."""
    decisions: list[Decision] = []
    # disable=None shows the progress bar only on a terminal.
    for start in trange(0, hands, _BATCH_SIZE, leave=False, disable=None):
        decisions += _expert_decisions(range(hands)[start : start + _BATCH_SIZE])
    text = json.dumps(_fit(decisions)._asdict(), indent=2)
    with_lists_on_one_line = re.sub(r"\[[^]]*]", lambda m: json.dumps(json.loads(m[0])), text)
    path.write_text(with_lists_on_one_line + "\n")


def _expert_decisions(hands: range) -> Iterator[Decision]:
    """Play the numbered hands side by side, so that the expert decides for all in one batch."""
    states = {number: _random_deal(number) for number in hands}
    while states := {number: state for number, state in states.items() if not state.showdown()}:
        views = {number: state.position(state.public.to_move) for number, state in states.items()}
        # The expert plays both seats, except that `steady` is North in the even-numbered hands.
        asked = [number for number, view in views.items() if number % 2 or view.seat is Seat.SOUTH]
        moves = dict(zip(asked, expert.choose_moves([views[n] for n in asked]), strict=True))
        for number, view in views.items():
            if move := moves.get(number):
                yield Decision(view, move, states[number].held[view.seat.other])
            states[number] = play(states[number], move or steady.choose_move(view))


def _random_deal(number: int) -> State:
    rng = Random(f"fitting {number}")
    rules = replace(PRESETS[rng.choice(_RULES)], target=rng.choice(_TARGETS))
    south, north = (max(0, rng.randrange(-20, rules.target)) for _ in Seat)
    return deal(shuffled_deck(rng), rng.choice(list(Seat)), rules, (south, north))


def _fit(decisions: list[Decision]) -> Weights:
    weights = Weights({}, {}, {})
    endings = [each for each in decisions if each.position.public.phase is Phase.DISCARD]
    knockable = [each for each in endings if _can_knock_without_gin(each.position, weights)]

    for name, [weight] in _undercut_model(knockable, weights).fit(-inf, "undercuts").items():
        weights.undercut[name] = weight

    playing = _discard_model(endings, weights)
    for (principle, name), by_goal in playing.fit(label="discards").items():
        weights.playing.setdefault(principle, {})[name] = by_goal

    for (principle, name), [weight] in _knock_model(knockable, weights).fit(label="knocks").items():
        weights.knocking.setdefault(principle, {})[name] = weight

    _add_takes(playing, decisions, weights)
    for (principle, name), by_goal in playing.fit(label="discards and takes").items():
        weights.playing[principle][name] = by_goal
    return weights


def _can_knock_without_gin(position: Position, weights: Weights) -> bool:
    return 0 < Judge(position, weights).least_deadwood <= position.public.knock_limit


def _undercut_model(decisions: list[Decision], weights: Weights) -> ConditionalLogit[str]:
    model = ConditionalLogit[str]()
    for position, _, opponent_held in decisions:
        judge = Judge(position, weights)
        kept = position.held - judge.knock_card
        outcome = settle(kept, opponent_held, position.public.rules, position.public.upcard).outcome
        undercut = features.undercut_features(judge.situation, judge.least_deadwood)
        model.add([undercut, {}] if outcome is Outcome.UNDERCUT else [{}, undercut])
    return model


def _discard_model(decisions: list[Decision], weights: Weights) -> ConditionalLogit[FeatureKey]:
    model = ConditionalLogit[FeatureKey]()
    for number, (position, move, _) in enumerate(decisions):
        judge = Judge(position, weights)
        situation = judge.situation
        cards = judge.loose_discards if number % _BAD_MOVES_EVERY else judge.discards
        if move.action is not Action.DISCARD or move.card not in cards:
            continue
        options = []
        for card in sorted(cards, key=lambda card: card != move.card):
            option = features.option_of(situation, None, card)
            safety = features.safety_features(situation, card)
            options.append(_flatten(features.hand_features(situation, option) | safety))
        if not model.names:  # Takes are added to this model later, so their features need columns.
            take = features.take_features(situation, option.hand, option.hand)
            model.names = [*options[0], *_flatten(take)]
        model.add(options, situation.goals)
    return model


def _knock_model(decisions: list[Decision], weights: Weights) -> ConditionalLogit[FeatureKey]:
    model = ConditionalLogit[FeatureKey]()
    for position, move, _ in decisions:
        judge = Judge(position, weights)
        knock = _flatten(judge.knock_features(judge.undercut_chance()))
        model.add([knock, {}] if move.action is Action.KNOCK else [{}, knock])
    return model


def _add_takes(
    model: ConditionalLogit[FeatureKey], decisions: list[Decision], weights: Weights
) -> None:
    for number, (position, move, _) in enumerate(decisions):
        if TAKE not in legal_moves(position):
            continue
        if number % _BAD_MOVES_EVERY and is_top_useless(position):
            continue
        judge = Judge(position, weights)
        situation = judge.situation
        take, draw = judge.best_discard.option, judge.draw.option
        take_cost = features.take_features(situation, take.hand, draw.hand)
        options = [
            _flatten(features.hand_features(situation, take) | take_cost),
            _flatten(features.hand_features(situation, draw)),
        ]
        # The gain from knocking after the take is already fitted, so it enters as a fixed offset.
        offsets = [judge.best_ending().total - judge.best_discard.total, 0]
        chosen_first = 1 if move == TAKE else -1
        model.add(options[::chosen_first], situation.goals, offsets[::chosen_first])


def _flatten(nested: features.Features) -> dict[FeatureKey, float]:
    return {(key, name): value for key in nested for name, value in nested[key].items()}


if __name__ == "__main__":
    main()
