"""Checks the coach's statements by brute force, and counts the kinds of hint that it gives.

python -m tests.benchmarks.hints check FILE [HINTS]   carries on from the counts kept in FILE
python -m tests.benchmarks.hints parts [HANDS]        how often a reason is the larger part of a gap
"""

import json
import sys
from collections import Counter
from itertools import count, islice
from math import sqrt
from pathlib import Path
from random import Random

from game.coach.reasons import Why, split_gap
from game.engine.melds import arrange
from game.engine.moves import Action
from tests.benchmarks import in_process
from tests.coach.situations import comparisons_in, judged_hand


def hands(seed):
    return (judged_hand(Random(f"{seed} {number}")) for number in count())


def check(path, hints="20000"):
    from game.web.advice.hints import Hint
    from tests.web.advice.claims import falsehoods_in

    counts = Counter(json.loads(Path(path).read_text()) if Path(path).exists() else {})
    while counts["hints"] < int(hints):
        rng = Random(f"check {counts['hands']}")
        for number, played in enumerate(judged_hand(rng)):
            hint, *others = comparisons_in(played, rng)
            for each in (hint, *others):
                for falsehood in falsehoods_in(each):
                    counts["false"] += 1
                    print(f"hand {counts['hands']}, decision {number}: {falsehood}", flush=True)
            figures = Hint(hint).figures
            counts.update(
                hints=1,
                others=len(others),
                last_turns=hint.position.public.is_last_turn,
                with_a_principle=bool(hint.principle),
                sound=played.advice.best == played.advice.baseline_move,
                either_will_do="close" in figures,
                unexplained=hint.case.why is Why.NO_VISIBLE_REASON and not hint.is_close,
            )
        counts["hands"] += 1
        Path(path).write_text(json.dumps(counts))
    print(f"{counts['false']} false, in {counts['hints']:,} hints and {counts['others']:,} others")
    for name in ("last_turns", "with_a_principle", "sound", "either_will_do", "unexplained"):
        share = counts[name] / counts["hints"]
        print(f"{name}: {share:.1%} ± {1.96 * sqrt(share * (1 - share) / counts['hints']):.1%}")


def parts(count="300"):
    """Count how often the reason given against a costly discard is the main part of its cost."""
    found = Counter()
    for advice, _ in (each for hand in islice(hands("parts"), int(count)) for each in hand):
        best, loose = advice.facts(advice.best), arrange(advice.position.held).loose
        if best.move.action is not Action.DISCARD or best.ends_hand:
            continue
        for move in advice.ranked:
            # Breaking a meld is too easy to explain, and would only flatter the share.
            if move.action is Action.DISCARD and move.card in loose and advice.cost(move) > 3:
                case = advice.explain(move).case
                gap = split_gap(best, advice.facts(move), advice.discard_gaps)
                is_safety = gap.is_mostly_safety
                has_reason = case.why is not Why.NO_VISIBLE_REASON
                is_larger = has_reason and case.is_about_safety == is_safety
                found.update(gaps=1, larger=is_larger, safety=is_safety, no_reason=not has_reason)
    print(f"{(gaps := found.pop('gaps')):,} gaps")
    for name, number in found.items():
        print(f"{name}: {number / gaps:.1%}")


if __name__ == "__main__":
    in_process.set_up()
    {"check": check, "parts": parts}[sys.argv[1]](*sys.argv[2:])
