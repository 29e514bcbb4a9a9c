"""The lessons, as values: their order, their cards and their answers. See docs/features.md."""

from game.coach.lessons.course import FIRST_HAND as FIRST_HAND
from game.coach.lessons.course import KEYS as KEYS
from game.coach.lessons.course import LESSONS as LESSONS
