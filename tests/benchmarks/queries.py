"""Counts the SQL statements per move over a whole game, leaving out transaction control."""

from collections import defaultdict

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.benchmarks import in_process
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
        counts[kind].add(sum(query["sql"].lstrip().startswith(STATEMENTS) for query in queries))
    return counts


def main():
    in_process.set_up()
    for kind, counts in count_queries(target=500).items():
        print(f"queries for {kind}: {' or '.join(map(str, sorted(counts)))}")


if __name__ == "__main__":
    main()
