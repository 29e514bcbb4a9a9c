"""The lessons in order, with the cards and the answer of each exercise. See docs/features.md."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from game.coach.meld_exercises import MeldExercise, Task
from game.engine.cards import parse_cards
from game.engine.notation.short_form import read_short
from game.engine.position import Position
from game.opponent.principles.names import Principle


class MoveExercise(NamedTuple):
    """A position, in the short notation of URLs, and its best move, which the tests confirm."""

    answer: str
    short_form: str

    @property
    def position(self) -> Position:
        return read_short(self.short_form)


def _parse(task: Task, held: str, knocker: str = "") -> MeldExercise:
    return MeldExercise(task, parse_cards(held), parse_cards(knocker) or None)


RULE_LESSONS = {
    "melds": (
        _parse(Task.FIND_SET, "2D 3S 5C 8C 8H 8S TD JC KH KS"),
        _parse(Task.FIND_RUN, "AS 2H 4D 5D 6D 8C 9H TS QS KS"),
        _parse(Task.FIND_DEADWOOD, "AH 3C 4C 5C 6C 7D JD JH JS KC"),
        _parse(Task.PLACE_SHARED_CARD, "2C 2D 2S 7C 7D 7H 8H 9H AS KD"),
    ),
    "lay-offs": (
        _parse(Task.LAY_OFF, "2C 3C 4C 7C 7D 7S AD 5S 9H KD", "4H 5H 6H 9C 9D 9S JS QS KS 3D"),
        _parse(
            Task.LAY_OFF_CHAIN, "AC 2C 3C QC QD QH 4S 8D 9D TH", "5D 6D 7D KC KH KS JC JH JS 4C"
        ),
        _parse(Task.UNDERCUT, "4D 5D 6D KC KD KS AS 3H 8C TH", "7H 8H 9H 5C 6C 7C QC QD QS 9S"),
    ),
}

# Where a lesson is about a choice of two actions, such as taking or drawing, its second exercise
# usually has the opposite answer to its first, so that the learner has to look at the cards.
PRINCIPLE_LESSONS: dict[Principle, tuple[MoveExercise, ...]] = {
    Principle.MAKE_MELDS: (
        MoveExercise("take", "TCKCTDKDAH3H8H5S6STS-4Sp"),
        MoveExercise("draw", "3C4C4DKD3H8H9HKH3SKS-9Spp7SKHtJS7D"),
        MoveExercise("take", "AC4C8CTDJDQD2H8H9H2S-2Cpp6Ht8D"),
    ),
    Principle.SHED_HIGH_CARDS: (
        MoveExercise("discard KH", "3C4C6D7D4H7HKH4S9STSJS-TCppADJC3StQSJD4StKC2HKS8C"),
        MoveExercise("discard 9D", "4C5CJC2D4D9DJD2HJH2SJS-3Spp9H6StJCt8DTSTD8C5D3D"),
        MoveExercise("discard JD", "4CTC2D5DTDJD2H2S3S5STS-7HppKCtASQDJC6H9SAHQC9C6S6D8C"),
    ),
    Principle.KEEP_LIVE_CARDS: (
        MoveExercise("discard 9S", "2C3C4CTCTDJDAS2S3S4S9S-5DppKD5S5H3DAC2Ct7S6H"),
        MoveExercise("discard KD", "TCJCAD2D3D8DKDJHQH6S7S-5CppAS5D4DKC4S"),
        MoveExercise("discard QD", "AC9CTCADTDQDAH3HTH9STS-QHppJHQCKD7DJD2C8D2StTSt5Ht3D"),
    ),
    Principle.TAKE_ONLY_MELDS: (
        MoveExercise("draw", "ACTCJCQCAD4D7D4S5S6S-6Hpp7C"),
        MoveExercise("take", "2C4C5C6C8C7DAS8STSQS-4Ct9CtTDJDJS"),
        MoveExercise("draw", "ACTCADTDAH6HTHAS4S6S-4DppKC2S8SQDt5D9H8H"),
    ),
    Principle.DONT_FEED: (
        MoveExercise("discard 8H", "2C3C5CQD2H3H5H8HAS2S5S-THppTSTDKHKC9DTCQCt6D8D8S"),
        MoveExercise("discard 7C", "2C5C7C9CTCJCAD2D5D8D5S-3Dpp3SKHt5Ct9Dt6H"),
        MoveExercise("discard 6S", "AC2C3CJCJD2HJHKH2S3S6S-4Hpt2StKStQH7CTH8HTSQD8D7SJHt9D5S"),
    ),
    Principle.THROW_SAFE_CARDS: (
        MoveExercise("discard KS", "6C6D6H2S3S4S5S7S9SJSKS-6DtQSQD8DKD3DKC"),
        MoveExercise("discard QH", "8C9CTCJCJD4H5HJHQH6SJS-2CppKHQDTSTCtACKS9H2D2HQS6Dt7S"),
        MoveExercise("discard 5D", "6CKC5D6D9D6HKH6S7S9SKS-2HppJD4C6StAHt2D4D5CQDQCJC5H"),
    ),
    Principle.KNOCK_EARLY: (
        MoveExercise("knock 9H", "AC3CJDQDKDAH3H9H2S3S4S-TSppQSQDtJHTH"),
        MoveExercise("knock 7C", "AC3C7CTC5DTD3HTHAS2S3S-JDppJCQC4C"),
        MoveExercise("knock 9D", "AC2C3C7C7D9D3H5H7HAS3S-QHppKHKSTS2H8C7Ct"),
    ),
    Principle.WAIT_FOR_UNDERCUT: (
        MoveExercise(
            "discard JS", "AC3C5C2D3D5D3HAS2S5SJS-JDppJHKCQCt8SKH9D9SJC8D7DTH6C9CTS4C5Ct4S6D"
        ),
        MoveExercise("knock KD", "2CTCAD6DTDKDAH4H6H6STS-7Cpp8C7S"),
        MoveExercise(
            "discard QC", "AC3C9CQC4D6D7D8D9D9H9S-KCpp8HKSKDTD9DtJCJSADtTSQSKHQH8Dt5HQD6CTH3H7CJH4H"
        ),
    ),
    Principle.GO_FOR_GIN: (
        MoveExercise("discard 6H", "4CTCJCQC4D3H4H6HTSJSQS-TSt9Dt9C8S7S2C8HAHtQStTHJD3Dt6C"),
        MoveExercise("knock TH", "AC2C3C5CAD2D3D4D2HTH2S-8Dpt7C9C2Ht"),
        MoveExercise("discard KH", "2C2D3D4D5D6D7D5H6H7HKH-7CppQSQCTCKDJCt5Dt7STH8St7Dt6S4S"),
    ),
    Principle.PLAY_TO_THE_SCORE: (
        MoveExercise("knock 8D", "4D5D8DKDKH6S7S8S9STSKS-3SppTCKSt2HQCJHtQHQS9HAH8C4C8H-98-70"),
        MoveExercise("discard 8D", "4D5D8DKDKH6S7S8S9STSKS-3SppTCKSt2HQCJHtQHQS9HAH8C4C8H"),
        MoveExercise(
            "knock TS", "4C4D5D6D7D8D9D3H4H5HTS-2HppAHQCAS8C2D3D7S3Ht3St5DtTCtKS7H4Ct-98-70"
        ),
    ),
}

# The worked example that is shown on each principle's page.
EXAMPLES = {
    Principle.MAKE_MELDS: MoveExercise("take", "TC4D3H4H9HTHQH2S8SKS-8Dt8H"),
    Principle.SHED_HIGH_CARDS: MoveExercise(
        "discard KH", "3C4C5C8D8H8SAD2H4S5DKH-QCpp9SJDTC9D7C6S7H6H"
    ),
    Principle.KEEP_LIVE_CARDS: MoveExercise("discard 9D", "3C4C5C6H6D6S4H2SJHJS9D-9CppKD9H"),
    Principle.TAKE_ONLY_MELDS: MoveExercise("draw", "3C4C5C7H7S2D3HAS4D8S-KDppKH8D"),
    Principle.DONT_FEED: MoveExercise("discard JD", "4CQC4D5DJDQD6HQHKH9STS-ACpp9CKSt2D"),
    Principle.THROW_SAFE_CARDS: MoveExercise("discard KH", "3C4C5C7D7H7S2S4HAD9SKH-KCppKDQH"),
    Principle.KNOCK_EARLY: MoveExercise("knock 8H", "2C9C4D9D8H9H3S7S8S9STS-9Dpt"),
    Principle.WAIT_FOR_UNDERCUT: MoveExercise(
        "discard QS", "3C6C4D5D6D7DAH5H6H7HQS-2Ct9DKD7C9H7HtQC6Ct"
    ),
    Principle.GO_FOR_GIN: MoveExercise("discard 5D", "3D5D7D8D9DTD3H4H9STSJS-7SppKD9St"),
    Principle.PLAY_TO_THE_SCORE: MoveExercise("knock 5D", "3D5D7D8D9DTD3H4H9STSJS-7SppKD9St-98-70"),
}

LESSONS: Mapping[str, Sequence[MeldExercise | MoveExercise]] = {
    **RULE_LESSONS,
    **{principle.value: exercises for principle, exercises in PRINCIPLE_LESSONS.items()},
}
FIRST_HAND = "first-hand"
# A lesson's key appears in URLs and in the database, so it must never be renamed.
KEYS = (FIRST_HAND, *LESSONS)
