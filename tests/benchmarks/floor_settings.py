"""The production settings, with one extra URL: the baseline view in floor.py."""

from gin_site.environment import use_one_thread_for_numpy
from gin_site.settings import *  # noqa: F403

use_one_thread_for_numpy()

ROOT_URLCONF = "tests.benchmarks.floor"
