"""The site as it is served, with one more route."""

from gin_site.environment import use_one_thread_for_numpy
from gin_site.settings import *  # noqa: F403

use_one_thread_for_numpy()

ROOT_URLCONF = "tests.benchmarks.floor"
