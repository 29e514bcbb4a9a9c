"""The `gin-rummy` command: Django's command line, with `serve` as the default."""

import os
import signal
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from gin_site import environment
from gin_site.ops.backends import is_disk_full


def main() -> None:
    # Overwrite the variable, since the shell may have it set for another Django project.
    os.environ["DJANGO_SETTINGS_MODULE"] = "gin_site.settings"
    environment.use_one_thread_for_numpy()
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(("--bind", "--workers")):
        arguments.insert(0, "serve")
    try:
        if arguments[0] == "version" or "--version" in arguments:
            print(f"gin-rummy {version('gin-rummy')}")
        else:
            execute_from_command_line([program, *arguments])
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if is_disk_full(error):
            sys.exit(f"The disk that holds {environment.data_dir()} is full.")
        sys.exit(f"The database cannot be used: {error}")
    except BrokenPipeError:  # The output was piped to a program, such as `head`, that has ended.
        _drop_unwritten_output()
        sys.exit(128 + signal.SIGPIPE)
    except OSError as error:
        _drop_unwritten_output()
        sys.exit(f"The command could not finish: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _drop_unwritten_output() -> None:
    """Discard output that cannot be written, or Python would report the error again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
