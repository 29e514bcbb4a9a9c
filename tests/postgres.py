"""A private PostgreSQL server for the tests, started on first use and removed at exit."""

import atexit
import os
import secrets
import shutil
import subprocess
import tempfile
from functools import cache

import psycopg

from tests.programs import program


@cache
def _socket_folder():
    folder = tempfile.mkdtemp(prefix="gin-postgres-")
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
    if user:
        shutil.chown(folder, user)

    def run(name, *arguments):
        command = [program(name), "--pgdata", f"{folder}/data", *arguments]
        subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    atexit.register(shutil.rmtree, folder)
    run("initdb", "--no-sync", "--auth=trust", "--username=gin", "--encoding=UTF8", "--no-locale")
    run("pg_ctl", "start", f"--log={folder}/log", f"--options=-F -h '' -k {folder}")
    atexit.register(run, "pg_ctl", "stop", "--mode=immediate")
    return folder


def new_database():
    """Create an empty database and return its URL."""
    name, address = f"gin_{secrets.token_hex(4)}", f"postgresql://gin@/{{}}?host={_socket_folder()}"
    with psycopg.connect(address.format("postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return address.format(name)
