"""What each network is taught: one step of descent on a batch of examples."""

import numpy as np

from game.lab.training.examples import BeliefExamples, ValueExamples
from game.lab.training.optimiser import Optimiser
from game.opponent.batch.masks import Bools, Ints, completions, extensions, has
from game.opponent.batch.solver import solve
from game.opponent.expert import belief
from game.opponent.expert.network import activations, sigmoid
from game.opponent.expert.outlook import ENDINGS, WIDTH, WORTH, Ending
from game.opponent.expert.valuation import KNOCK, OUTPUTS, UNDERCUT, playing_on

# Moves are chosen by their worth, so the other outputs count for less.
_IMPORTANCE = np.array([1, 0.1, *[0.06] * len(Ending), 0.6, 0.06, 0.06], np.float32)


def fit_value(optimiser: Optimiser, batch: ValueExamples, rate: float) -> None:
    """Squared error for worth and points, and cross-entropy for the endings."""
    layers = activations(optimiser.network, batch.features)
    raw, error = layers[-1], np.empty_like(layers[-1])
    error[:, :WIDTH] = playing_on(raw) - batch.played_on
    error[:, WORTH] += (raw[:, OUTPUTS:] * batch.luck).sum(axis=1)
    error[:, OUTPUTS:] = error[:, WORTH, None] * batch.luck
    error[:, KNOCK] = raw[:, KNOCK] - batch.knocked[:, : ENDINGS.start]
    undercut = batch.knocked[:, ENDINGS.start + Ending.LOSS_BY_UNDERCUT]
    error[:, UNDERCUT] = sigmoid(raw[:, UNDERCUT]) - undercut
    error[:, :OUTPUTS] *= _IMPORTANCE
    error /= len(error)
    optimiser.step(layers, np.nan_to_num(error), rate)


def uses_of_cards(hands: Ints) -> tuple[Bools, Bools]:
    """For each hand and card: whether it would meld and lower the deadwood, and give gin."""
    owner, card = has(completions(hands)).nonzero()
    with_card = solve(hands[owner] | 1 << card)
    wants, goes_gin = np.zeros((2, len(hands), 52), np.bool_)
    is_lower = with_card.cost_after_throw < solve(hands).cost[owner]
    wants[owner, card] = is_lower & (with_card.loose >> card & 1 == 0)
    goes_gin[owner, card] = with_card.cost_after_throw == 0
    return wants, goes_gin


def fit_belief(optimiser: Optimiser, batch: BeliefExamples, rate: float) -> None:
    """Cross-entropy, against the hands that the other side really held."""
    seats, hands, next_throws, is_eager = batch
    solved = solve(hands)
    wants, goes_gin = uses_of_cards(hands)
    on_runs, on_sets = extensions(solved.runs, hands & ~solved.outside_sets)
    overall = [
        solved.deadwood[:, None] <= belief.DEADWOOD_STEPS,
        (solved.cost & 15)[:, None] <= belief.LOOSE_STEPS,
        is_eager[:, None],
    ]

    layers = activations(optimiser.network, belief.inputs(seats))
    guess, hidden = belief.chances(layers[-1]), seats.unseen | seats.they_hold
    throwable = has(~hands & ~seats.pile | seats.top)
    by_card = [
        (guess.holds - has(hands)) * has(seats.unseen),
        (guess.holds_loose - has(solved.loose)) * has(hidden),
        (guess.throws_next - has(next_throws)) * has(hidden * (next_throws != 0)),
        (guess.wants - wants) * throwable,
        (guess.goes_gin - goes_gin) * throwable,
        (guess.fits - has(on_runs | on_sets)) * throwable,
    ]
    by_hand = (guess.overall - np.hstack(overall)).repeat(4, axis=0) / 4
    error = np.hstack([*(each.reshape(-1, 13) for each in by_card), by_hand])
    optimiser.step(layers, error / len(hands), rate)
