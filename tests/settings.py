"""The site's settings for tests, with a throwaway database and unhashed static files."""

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

# Tests play without pausing, all from one IP address, so lift the limit on CPU time per address. A
# server process that a test starts keeps the limit.
PROCESSOR_SHARE = 10**9

# Override DATABASE_URL, so that the tests never touch the developer's own database.
_url = postgres.new_database() if os.environ.get("GIN_TEST_DATABASE") == "postgresql" else ""
with mock.patch.dict(os.environ, DATABASE_URL=_url):
    DATABASES = {"default": environment.database(DATA_DIR) | {"CONN_MAX_AGE": 0}}
if not _url:
    # Use a file rather than memory, so that tests with threads exercise SQLite's real locking.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
