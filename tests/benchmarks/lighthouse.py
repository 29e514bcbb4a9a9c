"""Prints Lighthouse's mobile scores: python -m tests.benchmarks.lighthouse [RUNS]

It needs `lighthouse`, from npm, and Chromium on the PATH.
"""

import json
import statistics
import subprocess
import sys
from tempfile import TemporaryDirectory

from tests.servers import Caller, Site

CATEGORIES = ("performance", "accessibility", "best-practices", "seo")


def audit(address, session=""):
    headers = {"Cookie": f"sessionid={session}"} if session else {}
    command = [
        *("lighthouse", address, "--output=json", "--quiet", "--no-enable-error-reporting"),
        f"--only-categories={','.join(CATEGORIES)}",
        f"--extra-headers={json.dumps(headers)}",
        "--chrome-flags=--headless --no-sandbox",
    ]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def summary(reports, category):
    scores = [round(100 * each["categories"][category]["score"]) for each in reports]
    spread = f" ({min(scores)} to {max(scores)})" if len(set(scores)) > 1 else ""
    return f"{statistics.median_low(scores)}{spread}"


def faults(report):
    for name, found in report["audits"].items():
        if found["score"] is not None and found["score"] < 0.9:
            yield f"{name} {found.get('displayValue', '')}".strip()


def main(runs=5):
    with TemporaryDirectory() as folder:
        site = Site(folder)
        try:
            site.start()
            player = Caller(site)
            player.new_game()
            pages = {
                "welcome": ("/", ""),
                "table": ("/", player.session),
                "guide": ("/strategy", ""),
            }
            for name, (path, session) in pages.items():
                reports = [audit(site.url + path, session) for _ in range(int(runs))]
                print(
                    f"{name}:", ", ".join(f"{each} {summary(reports, each)}" for each in CATEGORIES)
                )
                print(
                    "  in the last run:", ", ".join(faults(reports[-1])) or "no fault", flush=True
                )
        finally:
            site.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
