#!/usr/bin/env python3
"""The `gin-rummy` command, for use in a checkout."""

from gin_site.cli import main

if __name__ == "__main__":
    main()
