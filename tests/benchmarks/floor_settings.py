"""The site as it is served, with one more route."""

from gin_site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floor"
