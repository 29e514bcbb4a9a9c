"""Plants one fault at a time, and lists those that no test notices: make mutants.

Each mutant runs in a fork of one pytest session, and meets only tests that run its line. A round
gives every survivor a few more of them, so any run can be stopped, and the next one carries on.
"""

import gc
import hashlib
import json
import os
import re
import resource
import signal
import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import coverage
import pytest
from django.db import connection
from django.template import engines

from tests.mutants import changes

SOURCES = ("game/store/**/*.py", "game/services.py", "game/guards/*.py", "game/engine/**/*.py")
TESTS = [
    *(f"tests/{name}" for name in ("store", "guards", "engine", "web/record", "web/table")),
    *("tests/web/review/test_luck.py", "tests/web/sent", "tests/ops/test_restoring.py"),
    # These are too slow to run for each mutant.
    "-k",
    "not (open_spiel or postgresql or test_hints or test_typed_properties)",
]
STATE = Path(".venv/mutants.json")
_LEAST_SECONDS = 0.003
_FIRST_ROUND_SECONDS, _MOST_TESTS, _NOT_PLANTED = 0.6, 200, 255


class Run:
    """A pytest plugin that takes the place of the loop over the tests."""

    def __init__(self, minutes, only):
        self.seconds, self.place_in_fork, self.failed = 60 * minutes, 0, set()
        self.paths = [path for each in SOURCES for path in sorted(Path().glob(each))]
        self.mutants = {each.name: each for p in self.paths for each in changes.mutants_of(p)}
        old = json.loads(STATE.read_text()) if STATE.exists() else {}
        self.edition = hashlib.sha256(b"".join(map(Path.read_bytes, self.paths))).hexdigest()
        self.traces = old["traces"] if old.get("edition") == self.edition else {}
        self.killers, self.outlived = old.get("killers", {}), old.get("outlived", {})
        self.wanted = [n for n, each in self.mutants.items() if re.search(only, str(each.path))]
        self.tests_of, self.passes = {}, {}

    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            if self.place_in_fork:
                os._exit(self.place_in_fork)
            self.failed.add(item.nodeid)
            print(
                f"{item.nodeid} fails with no fault, and is left out: {call.excinfo.value!r:.200}"
            )

    def pytest_report_teststatus(self):
        return "", "", ""

    def pytest_runtestloop(self, session):
        self.items = {item.nodeid: item for item in session.items}
        self.warm_up()
        try:
            self.trace()
            self.hunt()
        finally:
            state = {name: getattr(self, name) for name in ("traces", "killers", "outlived")}
            STATE.write_text(json.dumps(state | {"edition": self.edition}))
        self.report()
        return True

    def warm_up(self):
        """Do once what every fork would otherwise repeat."""
        for path in self.paths:
            import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        jinja = engines["jinja2"].env
        for name in jinja.list_templates(["html"]):
            jinja.get_template(name)
        found = (each for each in gc.get_objects() if hasattr(type(each), "cache_clear"))
        self.caches = [each for each in found if each.__module__.startswith("game.engine")]
        self.run_test(next(name for name in self.items if "test_play_renews" in name))

    def run_test(self, name):
        for each in self.caches:  # A cached answer would hide both a line and its fault.
            each.cache_clear()
        item = self.items[name]
        # With the session as the next item, the database is set up once.
        item.ihook.pytest_runtest_protocol(item=item, nextitem=item.session)

    def trace(self):
        """Find each test's lines and its time."""
        include = [str(path) for path in self.paths]
        for name in [name for name in self.items if name not in self.traces]:
            tracer = coverage.Coverage(data_file=None, config_file=False, include=include)
            tracer.set_option("run:disable_warnings", ["no-data-collected"])
            start = time.process_time()
            with tracer.collect():
                self.run_test(name)
            seconds, data = time.process_time() - start, tracer.get_data()
            lines = {os.path.relpath(each): data.lines(each) for each in data.measured_files()}
            if name not in self.failed:
                self.traces[name] = {"seconds": seconds, "lines": lines}
        # Nearly all of the quickest test's time is the tracer's, which a fork does not pay.
        tracers = min(each["seconds"] for each in self.traces.values()) - _LEAST_SECONDS
        self.time_of = {test: each["seconds"] - tracers for test, each in self.traces.items()}
        by_line = defaultdict(set)
        for test in self.traces.keys() & self.items.keys():
            for path, lines in self.traces[test]["lines"].items():
                for line in lines:
                    by_line[path, line].add(test)
        for name, mutant in self.mutants.items():
            found = (by_line[str(mutant.path), line] for line in mutant.lines)
            self.tests_of[name] = set().union(*found)

    def hunt(self):
        connection.close()
        self.database = Path(connection.settings_dict["NAME"])
        self.clean_database = self.database.read_bytes()
        changes.functions()
        gc.freeze()
        seconds = _FIRST_ROUND_SECONDS
        while waiting := [name for name in self.wanted if self.untried(name)]:
            for name in sorted(waiting, key=lambda name: name in self.outlived):
                if sum(os.times()[:4]) > self.seconds:
                    return
                tests = self.chosen_for(name, seconds)
                killer = self.first_to_fail(tests, self.mutants[name])
                if killer and self.is_sound(killer):
                    self.killers[name] = killer
                else:
                    met = tests[: tests.index(killer) + 1] if killer else tests
                    self.outlived.setdefault(name, []).extend(met)
            seconds *= 3

    def untried(self, name):
        return (
            set() if name in self.killers else self.tests_of[name] - {*self.outlived.get(name, ())}
        )

    def chosen_for(self, name, seconds):
        """Prefer quick tests of its own area, those that killed in its file, and varied ones."""
        path, cases = self.mutants[name].path, Counter()
        kills = Counter(
            test
            for other, test in self.killers.items()
            if other in self.mutants and self.mutants[other].path == path
        )
        cases.update(test.partition("[")[0] for test in self.outlived.get(name, ()))
        cost, area = {}, "store" if path.stem == "services" else path.parts[1]
        for test in sorted(self.untried(name)):
            cases[family := test.partition("[")[0]] += 1
            promise = (1 + min(kills[test], 3)) * (10 if test.startswith(f"tests/{area}/") else 1)
            cost[test] = self.time_of[test] * cases[family] / promise
        chosen = []
        for test in sorted(cost, key=cost.get)[:_MOST_TESTS]:
            chosen.append(test)
            if (seconds := seconds - self.time_of[test]) <= 0:
                break
        return chosen

    def is_sound(self, test):
        """A failure counts only if the test passes in a fork that has no fault."""
        if test not in self.passes:
            self.passes[test] = not self.first_to_fail([test], None)
        return self.passes[test]

    def first_to_fail(self, tests, mutant):
        if process := os.fork():
            status = os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
            for log in self.database.parent.glob(f"{self.database.name}-*"):
                log.unlink()
            self.database.write_bytes(self.clean_database)
            assert 0 <= status < _NOT_PLANTED, f"The fork for {mutant} ended with {status}."
            return tests[status - 1] if status else None
        with suppress(BaseException):
            self.in_a_fork(tests, mutant)
        os._exit(_NOT_PLANTED)

    def in_a_fork(self, tests, mutant):
        if mutant:
            mutant.plant()
        # A fault can make a loop endless, or make it fill the memory.
        resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
        for alarm in (signal.SIGPROF, signal.SIGALRM):
            signal.signal(alarm, lambda *_: os._exit(self.place_in_fork))
        for self.place_in_fork, test in enumerate(tests, start=1):
            signal.setitimer(signal.ITIMER_PROF, 1 + 2 * self.traces[test]["seconds"])
            signal.alarm(600)
            self.run_test(test)
        os._exit(0)

    def report(self):
        counts = Counter()
        for name, mutant in self.mutants.items():
            tests, left = len(self.tests_of[name]), len(self.untried(name))
            if name in self.killers:
                fate = "killed"
            elif not tests:
                fate = "reached by no test"
            else:
                fate = "survived" if left < tests else "not run"
            counts[mutant.path.parts[1], fate] += 1
            if fate in ("survived", "reached by no test"):
                print(f"{mutant}  ({tests - left} of {tests} tests)")
        for (part, fate), count in sorted(counts.items()):
            print(f"{part}: {count} {fate}")
        print(f"{len(self.mutants)} mutants; {sum(os.times()[:4]):.0f} s of processor time")


if __name__ == "__main__":
    quietly = ["-qq", "--no-summary", "-p", "no:cacheprovider", "-o", "addopts="]
    sys.exit(pytest.main([*quietly, *TESTS], plugins=[Run(float(sys.argv[1]), sys.argv[2])]))
