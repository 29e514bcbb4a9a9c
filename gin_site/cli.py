"""The `gin-rummy` command: Django's command line, with `serve` as the default."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError


def main() -> None:
    # Not a default: another project's settings in the environment must not hijack this command.
    os.environ["DJANGO_SETTINGS_MODULE"] = "gin_site.settings"
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(("--bind", "--workers")):
        arguments.insert(0, "serve")
    try:
        execute_from_command_line([program, *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {error}")
