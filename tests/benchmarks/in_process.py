"""Sets up Django with a throwaway database, for benchmarks that need no server process."""

import os

import django
from django.test.utils import setup_databases, setup_test_environment


def set_up():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment(debug=False)
    setup_databases(verbosity=0, interactive=False)
