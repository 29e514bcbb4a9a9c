"""The positions that a player's reviews picked out, to play again."""

import json

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.coach.advice import Advice
from game.coach.costs import JUDGE_VERSION
from game.coach.review import costliest, mistakes_in
from game.engine.notation.json_line import read_position, write_position
from game.guards import limits
from game.store import past
from game.web.advice.hints import cost_in_words, what_you_did
from game.web.common import visitor
from game.web.exercises.attempt import attempt_at

_HANDS_SEARCHED = 15
_SALT = "a mistake"


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    limits.RECORDS.spend(request)
    player, signer = visitor.player(request), signing.Signer(salt=_SALT)
    flawless = {"cost": 0, "cost_version": JUDGE_VERSION}
    hands = past.finished_hands(player).exclude(**flawless)[:_HANDS_SEARCHED] if player else []
    found = [
        (
            revealed.day,
            what_you_did(each.advice.position, each.move),
            cost_in_words(each.comparison),
            signer.sign_object(_written(each.advice), compress=True),
        )
        for revealed in past.revealed(hands)
        for each in costliest(mistakes_in(revealed.decisions, revealed.level))
    ]
    return render(request, "puzzles/mistakes.html", {"mistakes": found})


@require_safe
def puzzle(request: HttpRequest, signed: str) -> HttpResponse:
    try:
        line = signing.Signer(salt=_SALT).unsign_object(signed)
    except signing.BadSignature:
        raise Http404 from None
    attempt = attempt_at(request, read_position(line), json.loads(line).get("level"))
    return render(request, "puzzles/mistake.html", {"attempt": attempt})


def _written(advice: Advice) -> str:
    """The level goes with the position, since the move may be a mistake against that one alone."""
    return json.dumps(json.loads(write_position(advice.position)) | {"level": advice.level})
