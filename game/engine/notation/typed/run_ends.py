"""Reads a run that is given by its ends, as in "7 to 9 of hearts" and "9♥-J♥"."""

from itertools import pairwise

from game.engine.notation.typed.problems import Problem
from game.engine.notation.typed.tokens import Spacing, Token, refusal
from game.engine.notation.typed.words import DASHES, Kind

RUN_MARKS = (*DASHES, "--", "..", "...")
_SEVEN = 6


def with_runs(tokens: list[Token], dashes_mean_to: bool) -> list[Token]:
    """Make one token of each such run. A dash may also just separate two cards."""
    tokens, at = list(tokens), 0
    while at < len(tokens):
        says_to, span = Kind.TO in tokens[at].links, run_around(tokens, at)
        if span and (says_to or (dashes_mean_to and _has_a_lone_dash(tokens, span, at))):
            tokens[span] = _joined(tokens[span])
            at = span.start
        elif says_to:
            raise refusal(Problem.NOT_A_RUN, tokens[max(at - 2, 0) : at + 2])
        at += 1
    return tokens


def run_around(tokens: list[Token], at: int) -> slice | None:
    """The tokens that would be a run's two ends, if the word "to" stood before this token."""
    if tokens[at].is_named or "," in tokens[at].between:
        return None
    for before, shape in ((1, "RR"), (2, "RSRS"), (2, "SRSR"), (2, "RSR")):
        span = slice(at - before, at - before + len(shape))
        ends = tokens[span] if at >= before else []
        if "".join(each.kind for each in ends) != shape:
            continue
        # "9♥-J" leaves out the second suit, unlike "Pik 9 Herz-Bube" and "9♥-J ♠".
        goes_on = any(each.gap < Spacing.COMMA for each in tokens[span.stop : span.stop + 1])
        if shape == "RSR" and (goes_on or ends[0].word is not ends[1].word):
            continue
        first, last = ranks_among(ends)
        # The ace is low, so "queen to ace" is no run.
        wraps = last.value == 0 and first.value > _SEVEN
        is_one_suit = len({each.value for each in ends if each.kind is Kind.SUIT}) <= 1
        if is_one_suit and not wraps and not first.other_end:
            return span
    return None


def ranks_among(tokens: list[Token]) -> list[Token]:
    return [each for each in tokens if each.kind is Kind.RANK]


def _has_a_lone_dash(tokens: list[Token], span: slice, at: int) -> bool:
    """Whether a dash joins ranks with a hole between them, and is not one of a row of dashes."""
    dash = tokens[at].between
    if dash.strip(" ") not in RUN_MARKS:
        return False
    first, last = ranks_among(tokens[span])
    marks = [each.between for each in tokens[span.start : span.stop + 1]]
    if tokens[span] == [first, last]:
        # A dash that ties the ranks to their suit, as in "Herz-7-9", is not one of the row.
        pairs = pairwise(tokens[max(span.start - 1, 0) : span.stop + 1])
        marks = [right.between for left, right in pairs if left.kind is right.kind]
    return abs(first.value - last.value) > 1 and marks.count(dash) == 1


def _joined(ends: list[Token]) -> list[Token]:
    first, last = ranks_among(ends)
    run = first._replace(other_end=last)
    suits = [each for each in ends if each.kind is Kind.SUIT]
    return [suits[0], run] if ends[0].kind is Kind.SUIT else [run, *suits[-1:]]
