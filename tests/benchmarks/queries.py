"""How many SQL statements a move takes, over a whole game. Transaction control is not counted."""

import os
from collections import defaultdict

import django
from django.db import connection
from django.test.utils import CaptureQueriesContext, setup_databases, setup_test_environment

from tests.visitor import Visitor

STATEMENTS = ("SELECT", "INSERT", "UPDATE", "DELETE")


def count_queries(target):
    visitor, counts = Visitor(), defaultdict(set)
    visitor.post("/new", target=target)
    while visitor.page.phase != "game-over":
        move = visitor.page.sensible_move()
        with CaptureQueriesContext(connection) as queries:
            page = visitor.move(**move)
        if move["action"] == "next":
            kind = "the next deal" + (" and its result" if page.one("#result") else "")
        else:
            kind = "a move that ends a hand" if page.one("#result") else "a move"
        counts[kind].add(sum(query["sql"].startswith(STATEMENTS) for query in queries))
    return counts


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    setup_databases(verbosity=0, interactive=False)
    for kind, counts in count_queries(target=500).items():
        print(f"queries for {kind}: {' or '.join(map(str, sorted(counts)))}")


if __name__ == "__main__":
    main()
