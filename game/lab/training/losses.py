"""The networks of game/opponent/expert as PyTorch sees them, and the loss of each.

A network is a list of tensors in the order of the file that ships, so exporting one is a copy.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, relu

from game.lab.training.examples import LUCK, BeliefExamples, ValueExamples
from game.opponent.batch.knowledge import Knowledge
from game.opponent.batch.masks import extensions, has
from game.opponent.batch.solver import solve, uses_of_cards
from game.opponent.expert import belief, features, sampler
from game.opponent.expert.valuation import AFTER_GIN, AFTER_KNOCK, KNOCKING, PLAYING_ON

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# Moves are chosen by their worth, so the shape of the distribution counts for less.
VALUE_WEIGHTS = {"worth": 1, "outcomes": 0.08, "knock_worth": 0.6, "knock_outcomes": 0.08}
# The sampler cannot aim at the last terms, so the network is to lean on the others where it can.
BELIEF_WEIGHTS = {"estimates": 1, "hands": 3, "unplanned_terms": 0.002}

Losses = dict[str, Tensor]


def outputs(network: list[Tensor], inputs: Tensor) -> Tensor:
    for weights, biases in zip(network[::2], network[1::2], strict=True):
        inputs = torch.addmm(biases, inputs, weights)
        inputs = inputs if biases is network[-1] else relu(inputs)
    return inputs


def value_outputs(value: list[Tensor], suits: list[Tensor], rows: Tensor) -> Tensor:
    if suits:
        read = relu(outputs(suits, rows[:, features.COUNT :].reshape(-1, features.SUIT_COUNT)))
        rows = torch.hstack([rows[:, : features.COUNT], read.reshape(len(rows), 4, -1).sum(1)])
    return outputs(value, rows)


def value_losses(value: list[Tensor], suits: list[Tensor], batch: ValueExamples) -> Losses:
    """The cross-entropy of each distribution, and the squared error of the worth that it gives."""
    rows, worths, played_on, knocked, luck = map(_tensor, batch)
    raw = value_outputs(value, suits, rows)

    def errors(logits: Tensor, targets: Tensor, lucky: Tensor | int) -> tuple[Tensor, Tensor]:
        counts, targets = ~targets[:, 0].isnan(), targets.nan_to_num()
        log_chances = logits.log_softmax(1)
        error = (log_chances.exp() * worths).sum(1) + lucky - targets[:, 0]
        return (counts * error**2).mean(), -(targets[:, 1:] * log_chances).sum(1).mean()

    is_gin, ends_a_knock = _tensor(AFTER_GIN), _tensor(AFTER_KNOCK)
    possible = torch.where((knocked[:, 1:] @ is_gin > 0)[:, None], is_gin, ends_a_knock)
    found = (
        *errors(raw[:, PLAYING_ON], played_on, (raw[:, LUCK] * luck).sum(1)),
        *errors(raw[:, KNOCKING] - 100 * (1 - possible), knocked, 0),
    )
    return dict(zip(VALUE_WEIGHTS, found, strict=True))


def belief_outputs(network: list[Tensor], seats: Knowledge) -> tuple[Tensor, Tensor]:
    """The logits of the estimates, in the order of `Belief`, and the terms for whole hands."""
    by_suit = outputs(network, _tensor(belief.inputs(seats)))
    by_card, overall = belief.joined(by_suit, _tensor(belief.fits(seats)))
    cards, hand = belief.CARD_ESTIMATES, belief.HAND_ESTIMATES
    estimates = torch.hstack([by_card[:, :cards].flatten(1), overall[:, :hand]])
    terms = torch.hstack([by_card[:, cards:].flatten(1), overall[:, hand:]])
    return estimates, belief.LARGEST_TERM * (terms / belief.LARGEST_TERM).tanh()


def belief_losses(network: list[Tensor], batch: BeliefExamples) -> Losses:
    """Cross-entropies against the hand that was really held. For whole hands that is a sampled
    softmax, in which the real one must be told from those that the sampler drew."""
    seats = Knowledge(*batch.seats.T)
    estimates, terms = belief_outputs(network, seats)
    labels, counts = map(_tensor, _labels(seats, batch))
    term_counts = _tensor(sampler.term_counts(batch.hands, solve(batch.hands.ravel())))
    logits = (term_counts @ terms[..., None])[..., 0] - _tensor(batch.log_chances)
    unplanned = torch.hstack([terms[:, sampler.NEARLY], terms[:, sampler.DEADWOOD]])
    found = (
        binary_cross_entropy_with_logits(estimates, labels, counts, reduction="sum") / len(labels),
        cross_entropy(logits, torch.zeros(len(logits), dtype=torch.long, device=DEVICE)),
        (unplanned**2).sum(1).mean(),
    )
    return dict(zip(BELIEF_WEIGHTS, found, strict=True))


def _labels(seats: Knowledge, batch: BeliefExamples) -> tuple[np.ndarray, np.ndarray]:
    """The truth for each estimate, and whether that estimate is ever asked for."""
    hands, hidden = batch.hands[:, 0], seats.unseen | seats.they_hold
    solved, throwable = solve(hands), has(~hands & ~seats.pile | seats.top)
    on_runs, on_sets = extensions(solved.runs, hands & ~solved.outside_sets)
    overall = np.hstack(
        [
            solved.deadwood[:, None] <= belief.DEADWOOD_STEPS,
            (solved.cost & 15)[:, None] <= belief.LOOSE_STEPS,
            batch.always_knocks[:, None],
        ]
    )
    labels = has(hands), has(solved.loose), has(batch.next_throws), *uses_of_cards(hands)
    counts = has(seats.unseen), has(hidden), has(hidden * (batch.next_throws != 0))
    return (
        np.hstack([*labels, has(on_runs | on_sets), overall]),
        np.hstack([*counts, throwable, throwable, throwable, np.ones_like(overall)]),
    )


def _tensor(array: np.ndarray) -> Tensor:
    return torch.from_numpy(array).to(DEVICE, torch.float32)
