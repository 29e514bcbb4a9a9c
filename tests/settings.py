"""The site's settings, with a throwaway database and static files served as they are."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from gin_site import environment
from gin_site.settings import *  # noqa: F403
from tests import postgres

environment.use_one_thread_for_numpy()

DATA_DIR = Path(tempfile.mkdtemp(prefix="gin-tests-"))
atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)

LOCALE_PATHS = [DATA_DIR / "locale"]

SECRET_KEY = "for tests only"

# Tests play without a pause, from one IP address. A real server that a test starts keeps the limit.
PROCESSOR_SHARE = 10**9

# Never the DATABASE_URL of whoever runs the tests.
_url = postgres.new_database() if os.environ.get("GIN_TEST_DATABASE") == "postgresql" else ""
with mock.patch.dict(os.environ, DATABASE_URL=_url):
    DATABASES = {"default": environment.database(DATA_DIR) | {"CONN_MAX_AGE": 0}}
if not _url:
    # A file, not memory, so that threads meet SQLite's real locking.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
