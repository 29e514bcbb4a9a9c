"""Distillation: one value network learns the mean of what several trained ones estimate.

Networks that were trained apart make different errors, so their mean plays better than either.
Teaching it to one network keeps a move as quick as before.
"""

from collections.abc import Sequence

import numpy as np
import torch

from game.lab.training.examples import ValueExamples
from game.lab.training.losses import as_tensor, value_outputs
from game.opponent.batch.masks import Floats
from game.opponent.expert.network import Networks
from game.opponent.expert.sampler import softmax
from game.opponent.expert.valuation import AFTER_GIN, PLAYING_ON, chances_knocking


def with_teachers_targets(batch: ValueExamples, teachers: Sequence[Networks]) -> ValueExamples:
    """The same examples, with the teachers' estimates in place of what came of each move."""
    rows = as_tensor(batch.features)
    each = [
        value_outputs([*map(as_tensor, teacher.value)], [*map(as_tensor, teacher.suits)], rows)
        for teacher in teachers
    ]
    logits = torch.stack(each).mean(dim=0).cpu().numpy()
    has_deadwood = batch.knocked[:, 1:] @ AFTER_GIN == 0

    def in_place_of(results: Floats, chances: Floats) -> Floats:
        estimates = np.column_stack([np.vecdot(chances, batch.outcome_worths), chances])
        return np.where(np.isnan(results), results, estimates)

    return batch._replace(
        played_on=in_place_of(batch.played_on, softmax(logits[:, PLAYING_ON])),
        knocked=in_place_of(batch.knocked, chances_knocking(logits, has_deadwood)),
        luck=np.zeros_like(batch.luck),  # An estimate has no luck to take out.
    )
