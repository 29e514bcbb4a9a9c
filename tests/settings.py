"""The site's settings, with a throwaway data folder and static files served as they are."""

import atexit
import shutil
import tempfile
from pathlib import Path

from gin_site.settings import *  # noqa: F403
from gin_site.settings import DATABASES

DATA_DIR = Path(tempfile.mkdtemp(prefix="gin-tests-"))
atexit.register(shutil.rmtree, DATA_DIR, ignore_errors=True)

SECRET_KEY = "for tests only"
# A file, not memory, so that threads meet SQLite's real locking.
DATABASES["default"] |= {"CONN_MAX_AGE": 0, "TEST": {"NAME": str(DATA_DIR / "test.sqlite3")}}
STATIC_ROOT = None
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
