"""Measures the time saved by each Jinja optimisation, and by reading the session in raw SQL."""

import gc
from random import Random
from time import process_time

from game.lab.margins import mean_with_margin
from tests.benchmarks import in_process

ROUNDS, RENDERS = 60, 5


def session_ratios():
    from django.contrib.sessions.backends import db

    from game.web.common import visitor
    from tests import positions

    key = positions.DRAW.save()

    def seconds(store):
        start = process_time()
        for _ in range(RENDERS):
            store(key).load()
        return process_time() - start

    return [seconds(db.SessionStore) / seconds(visitor.SessionStore) for _ in range(ROUNDS)]


def main():
    in_process.set_up()
    from game.web.common import visitor
    from game.web.table.render import render_table
    from tests import positions
    from tests.shortcuts import SHORTCUTS, environment_without, rendering_with
    from tests.visitor import Visitor

    requests = [
        Visitor(setup).client.get("/", headers={"HX-Request": "true"}).wsgi_request
        for setup in (positions.DRAW, positions.NO_MELDS)
    ]
    tables = [(request, visitor.saved_game(request)) for request in requests]

    def seconds(environment):
        with rendering_with(environment):
            start = process_time()
            for table in tables * RENDERS:
                render_table(*table)
            return process_time() - start

    environments = {name: environment_without(name) for name in ("none", *SHORTCUTS)}
    gc.disable()  # A garbage collection would be charged to whichever environment was running.
    rng, rounds = Random(0), []
    for _ in range(1 + ROUNDS):
        names = rng.sample(list(environments), len(environments))
        rounds.append({name: seconds(environments[name]) for name in names})
    for name in SHORTCUTS:
        more = mean_with_margin([100 * (each[name] / each["none"] - 1) for each in rounds[1:]])
        print("without {}, a table takes {:.1f}% ± {:.1f} longer to render".format(name, *more))
    ratio = mean_with_margin(session_ratios())
    print("Django's own way takes {:.1f} ± {:.1f} times as long to read a session".format(*ratio))


if __name__ == "__main__":
    main()
