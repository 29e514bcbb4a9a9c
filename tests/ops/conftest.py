import os
from contextlib import contextmanager
from io import StringIO
from unittest import mock

import pytest
from django.core.management import call_command
from django.db import connection, connections
from django.db.utils import load_backend
from django.test import override_settings
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from game.store import clock
from gin_site import environment
from gin_site.ops import safeguards
from tests import postgres
from tests.helpers import ROOT
from tests.servers import Site

BACKUP = ROOT / "tests" / "releases" / "format-2.zip"


class LocalSite:
    """A site with its own data folder and database, whose commands run in the test process."""

    def __init__(self, folder, database):
        self.folder, self.data = folder, folder / "data"
        self.url = postgres.new_database() if database == "postgresql" else ""

    @classmethod
    def of(cls, server):
        """Return a LocalSite that shares the data folder and database of a real server."""
        site = cls(server.folder, "sqlite")
        site.url = server.env.get("DATABASE_URL", "")
        return site

    def run(self, *arguments):
        """Run a management command on a new database connection, and return what it printed."""
        self.output = StringIO()
        with self.in_use():
            call_command(*arguments, stdout=self.output, stderr=self.output)
        return self.output.getvalue()

    @contextmanager
    def in_use(self):
        key = SimpleLazyObject(safeguards.load_secret_key)
        with mock.patch.dict(os.environ, DATABASE_URL=self.url):
            options = connections.configure_settings({"default": environment.database(self.data)})
        tests_own = connections["default"]
        backend = load_backend(options["default"]["ENGINE"])
        connections["default"] = backend.DatabaseWrapper(options["default"])
        try:
            with (
                override_settings(DATA_DIR=self.data, SECRET_KEY=key),
                mock.patch.dict(connections.settings, options),
            ):
                yield
        finally:
            connection.close()
            connections["default"] = tests_own

    def files(self):
        """Return the contents of each file in the data folder, by path."""
        return {path: path.read_bytes() for path in self.data.rglob("*") if path.is_file()}


@pytest.fixture
def local_commands(django_db_blocker):
    with django_db_blocker.unblock():
        yield


@pytest.fixture
def new_local_site(tmp_path_factory, local_commands):
    return lambda database: LocalSite(tmp_path_factory.mktemp("local"), database)


@pytest.fixture
def used_site(new_local_site):
    site = new_local_site("sqlite")
    site.run("restore", BACKUP)
    with site.in_use():
        clock.trust_day(timezone.localdate())
    return site


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    """Start one real server, shared by all the tests that do not need their own."""
    site = Site(tmp_path_factory.mktemp("running"), connection.vendor)
    site.env["GIN_PROXY"] = "127.0.0.1"
    site.data.mkdir(mode=0o755)
    site.start()
    yield site
    # The log must be empty. A line about feedback, a rejected request or a rate limit could reveal
    # who sent it, and when.
    assert site.kill() == ""
