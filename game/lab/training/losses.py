"""The expert's networks in PyTorch, and their losses.

A network is a list of tensors in the same order as in the weights file, so exporting is a copy.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, relu

from game.lab.training.examples import LUCK_WEIGHTS, BeliefExamples, ValueExamples
from game.opponent.batch.masks import extensions, to_bools
from game.opponent.batch.observations import Observations
from game.opponent.batch.solver import solve, useful_cards
from game.opponent.expert import belief, sampler
from game.opponent.expert.features import HAND_INPUTS, SUIT_INPUTS
from game.opponent.expert.policy import AFTER_GIN, AFTER_KNOCK, KNOCK_LOGITS, PLAY_ON_LOGITS

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# The weight of each loss, by its name in the log. "worth" is the squared error of the utility.
# Moves are chosen by utility, so it counts for more than the cross-entropy of the outcomes.
VALUE_WEIGHTS = {"worth": 1, "outcomes": 0.08, "knock_worth": 0.6, "knock_outcomes": 0.08}
# "unplanned_terms" is an L2 penalty on the log-linear weights that the sampler's proposal ignores.
BELIEF_WEIGHTS = {"estimates": 1, "hands": 3, "unplanned_terms": 0.002}

Losses = dict[str, Tensor]


def forward(network: list[Tensor], inputs: Tensor) -> Tensor:
    for weights, biases in zip(network[::2], network[1::2], strict=True):
        inputs = torch.addmm(biases, inputs, weights)
        inputs = inputs if biases is network[-1] else relu(inputs)
    return inputs


def value_outputs(value: list[Tensor], suits: list[Tensor], inputs: Tensor) -> Tensor:
    if suits:
        encoded = relu(forward(suits, inputs[:, HAND_INPUTS:].reshape(-1, SUIT_INPUTS)))
        inputs = torch.hstack([inputs[:, :HAND_INPUTS], encoded.reshape(len(inputs), 4, -1).sum(1)])
    return forward(value, inputs)


def value_losses(value: list[Tensor], suits: list[Tensor], batch: ValueExamples) -> Losses:
    """Return the squared error and the cross-entropy for playing on, and the same for knocking."""
    inputs, utilities, play_on_target, knock_target, luck = map(_tensor, batch)
    outputs = value_outputs(value, suits, inputs)

    def errors(logits: Tensor, targets: Tensor, from_luck: Tensor | int) -> tuple[Tensor, Tensor]:
        has_target = ~targets[:, 0].isnan()
        targets = targets.nan_to_num()
        log_chances = logits.log_softmax(1)
        error = (log_chances.exp() * utilities).sum(1) + from_luck - targets[:, 0]
        return (has_target * error**2).mean(), -(targets[:, 1:] * log_chances).sum(1).mean()

    after_gin, after_knock = _tensor(AFTER_GIN), _tensor(AFTER_KNOCK)
    possible = torch.where((knock_target[:, 1:] @ after_gin > 0)[:, None], after_gin, after_knock)
    play_on_logits = outputs[:, PLAY_ON_LOGITS]
    losses = (
        *errors(play_on_logits, play_on_target, (outputs[:, LUCK_WEIGHTS] * luck).sum(1)),
        *errors(outputs[:, KNOCK_LOGITS] - 100 * (1 - possible), knock_target, 0),
    )
    return dict(zip(VALUE_WEIGHTS, losses, strict=True))


def belief_outputs(network: list[Tensor], obs: Observations) -> tuple[Tensor, Tensor]:
    """Return the logits of the estimates, in the order of `Belief`, and the log-linear weights."""
    by_suit = forward(network, _tensor(belief.inputs(obs)))
    by_card, whole_hand = belief.combine_suits(by_suit, _tensor(belief.lay_off_cards(obs)))
    cards, hand = belief.CARD_ESTIMATES, belief.HAND_ESTIMATES
    estimates = torch.hstack([by_card[:, :cards].flatten(1), whole_hand[:, :hand]])
    weights = torch.hstack([by_card[:, cards:].flatten(1), whole_hand[:, hand:]])
    return estimates, belief.MAX_HAND_WEIGHT * (weights / belief.MAX_HAND_WEIGHT).tanh()


def belief_losses(network: list[Tensor], batch: BeliefExamples) -> Losses:
    """Return cross-entropies against the opponent's real hand.

    The loss for whole hands is a sampled softmax, which must pick the real hand from the negatives.
    """
    obs = Observations(*batch.obs.T)
    estimates, weights = belief_outputs(network, obs)
    labels, is_used = map(_tensor, _labels(obs, batch))
    features = _tensor(sampler.hand_features(batch.hands, solve(batch.hands.ravel())))
    logits = (features @ weights[..., None])[..., 0] - _tensor(batch.proposal_logits)
    not_in_proposal = torch.hstack([weights[:, sampler.COMPLETES], weights[:, sampler.DEADWOOD]])
    losses = (
        binary_cross_entropy_with_logits(estimates, labels, is_used, reduction="sum") / len(labels),
        cross_entropy(logits, torch.zeros(len(logits), dtype=torch.long, device=DEVICE)),
        (not_in_proposal**2).sum(1).mean(),
    )
    return dict(zip(BELIEF_WEIGHTS, losses, strict=True))


def _labels(obs: Observations, batch: BeliefExamples) -> tuple[np.ndarray, np.ndarray]:
    """Return the true value of each estimate in `Belief`, and a mask of those in the loss."""
    hands = batch.hands[:, 0]
    solved = solve(hands)
    on_runs, on_sets = extensions(solved.runs, hands & ~solved.outside_sets)
    whole_hand = np.hstack(
        [
            solved.deadwood[:, None] <= belief.DEADWOOD_THRESHOLDS,
            solved.loose_count[:, None] <= belief.LOOSE_THRESHOLDS,
            batch.always_knocks[:, None],
        ]
    )
    labels = *map(to_bools, (hands, solved.loose, batch.next_discard)), *useful_cards(hands)
    hidden = obs.unseen | obs.opponent_known
    discardable = ~hands & ~obs.pile | obs.top
    used = obs.unseen, hidden, hidden * (batch.next_discard != 0), *[discardable] * 3
    return (
        np.hstack([*labels, to_bools(on_runs | on_sets), whole_hand]),
        np.hstack([*map(to_bools, used), np.ones_like(whole_hand)]),
    )


def _tensor(array: np.ndarray) -> Tensor:
    return torch.from_numpy(array).to(DEVICE, torch.float32)
