"""From the expert's decisions to the principles' weights.

Each stage needs the one before: a knock is judged against the best discard, and a take by the best
discard or knock that could follow it.
"""

import json
import re
from collections.abc import Callable, Mapping
from math import inf
from pathlib import Path

from tqdm import trange

from game.engine.moves import TAKE, Action
from game.engine.position import legal_moves
from game.engine.public import Phase
from game.engine.scoring import Outcome, settle
from game.lab.fitting.logit import ConditionalLogit
from game.lab.fitting.sample import ExpertMove, decisions_in
from game.opponent.principles import hard_rules, knocking, taking
from game.opponent.principles.judge import Judge
from game.opponent.principles.keys import Principle
from game.opponent.principles.playing import OF_THE_HAND, OF_THE_THROW, Measures, Plan, plan_of
from game.opponent.principles.weights import WEIGHTS_FILE, Weights, aims

Name = tuple[Principle, str]
# The foolish options are many and teach little, so they are shown in only one decision of these.
_FOOLISH_EVERY = 8
HANDS, _HANDS_AT_ONCE = 1500, 250


def rewrite(hands: int = HANDS, path: Path = WEIGHTS_FILE) -> None:
    # disable=None shows the bar on a terminal only.
    starts = trange(0, hands, _HANDS_AT_ONCE, leave=False, disable=None)
    batches = (range(hands)[start : start + _HANDS_AT_ONCE] for start in starts)
    decisions = [each for batch in batches for each in decisions_in(batch)]
    text = json.dumps(fit(decisions, print)._asdict(), indent=2)
    # Each list goes on one line.
    path.write_text(
        re.sub(r"\[[^]]*]", lambda found: json.dumps(json.loads(found[0])), text) + "\n"
    )


def fit(decisions: list[ExpertMove], say: Callable[[str], None]) -> Weights:
    weights = Weights({}, {}, {})
    throws = [each for each in decisions if each.position.public.phase is Phase.DISCARD]
    chances = [each for each in throws if _may_knock_short_of_gin(each, weights)]

    undercuts = _undercuts(chances, weights)
    weights.undercut.update({name: weight for name, [weight] in undercuts.fit(-inf).items()})
    say(_summary("undercuts", undercuts))

    playing = _discards(throws, weights)
    _store_playing(weights, playing)
    say(_summary("discards", playing))

    knocks = _knocks(chances, weights)
    for (principle, name), [weight] in knocks.fit().items():
        weights.knocking.setdefault(principle, {})[name] = weight
    say(_summary("knocks", knocks))

    _add_takes(playing, decisions, weights)
    _store_playing(weights, playing)
    say(_summary("discards and takes", playing))
    return weights


def _may_knock_short_of_gin(decision: ExpertMove, weights: Weights) -> bool:
    judge = Judge(decision.position, weights)
    return 0 < judge.least <= judge.situation.limit


def _undercuts(decisions: list[ExpertMove], weights: Weights) -> ConditionalLogit[str]:
    choices = ConditionalLogit[str]()
    for position, _, other_held in decisions:
        judge, public = Judge(position, weights), position.public
        kept = position.held - judge.lowest
        outcome = settle(kept, other_held, public.rules, public.upcard).outcome
        undercut = knocking.undercut_measures(judge.situation, judge.least)
        choices.add([undercut, {}] if outcome is Outcome.UNDERCUT else [{}, undercut])
    return choices


def _discards(decisions: list[ExpertMove], weights: Weights) -> ConditionalLogit[Name]:
    choices = ConditionalLogit[Name]()
    for number, (position, move, _) in enumerate(decisions):
        if move.action is not Action.DISCARD:
            continue
        judge = Judge(position, weights)
        cards = judge.loose_throws() if number % _FOOLISH_EVERY else [c for _, c in judge.throws]
        if move.card in cards:
            in_order = sorted(cards, key=lambda card: card != move.card)
            plans = [plan_of(judge.situation, None, card) for card in in_order]
            options = [_measured(plan, OF_THE_HAND | OF_THE_THROW) for plan in plans]
            choices.names = choices.names or [*options[0], *_cost_of_taking(plans[0], plans[0])]
            choices.add(options, aims(judge.situation))
    return choices


def _knocks(decisions: list[ExpertMove], weights: Weights) -> ConditionalLogit[Name]:
    choices = ConditionalLogit[Name]()
    for position, move, _ in decisions:
        judge = Judge(position, weights)
        waiting, least = judge.best_discard.plan, judge.least
        knock = _flat(knocking.measures(waiting, least, judge.undercut_chance(least)))
        choices.add([knock, {}] if move.action is Action.KNOCK else [{}, knock])
    return choices


def _add_takes(
    choices: ConditionalLogit[Name], decisions: list[ExpertMove], weights: Weights
) -> None:
    for number, (position, move, _) in enumerate(decisions):
        if position.public.phase is Phase.DISCARD or TAKE not in legal_moves(position):
            continue
        if number % _FOOLISH_EVERY and hard_rules.is_on_spec(position):
            continue
        judge = Judge(position, weights)
        discard, drawing = judge.best_discard, judge.drawing.plan
        take = _measured(discard.plan, OF_THE_HAND) | _cost_of_taking(discard.plan, drawing)
        options = [take, _measured(drawing, OF_THE_HAND)]
        offsets = [judge.best_ending().total - discard.total, 0]
        order = 1 if move == TAKE else -1
        choices.add(options[::order], aims(judge.situation), offsets[::order])


def _measured(plan: Plan, principles: Mapping[Principle, Measures]) -> dict[Name, float]:
    return _flat({principle: measures(plan) for principle, measures in principles.items()})


def _cost_of_taking(plan: Plan, drawing: Plan) -> dict[Name, float]:
    return _flat({Principle.TAKE_ONLY_MELDS: taking.measures(plan, drawing)})


def _flat(measured: Mapping[Principle, Mapping[str, float]]) -> dict[Name, float]:
    return {(key, name): value for key in measured for name, value in measured[key].items()}


def _store_playing(weights: Weights, choices: ConditionalLogit[Name]) -> None:
    for (principle, name), by_aim in choices.fit().items():
        weights.playing.setdefault(principle, {})[name] = by_aim


def _summary(what: str, choices: ConditionalLogit[str] | ConditionalLogit[Name]) -> str:
    return f"{what}: {choices.agreement:.1%} predicted, log loss {choices.loss:.3f}"
