"""The advised move, and why one move is better than another. docs/features.md has the method."""

from game.coach.advice.choices import Choices as Choices
from game.coach.advice.choices import advised_move as advised_move
from game.coach.advice.choices import clearly_best as clearly_best
from game.coach.advice.explanation import Explanation as Explanation
from game.coach.advice.facts import Role as Role
