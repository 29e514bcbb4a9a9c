"""A finished hand as plain text, to keep or to send to a friend."""

from django.utils.translation import gettext as _

from game.engine.melds import arrange
from game.engine.notation.typed import write_hand
from game.engine.position import Position
from game.store.snapshot import COMPUTER, VISITOR, RevealedHand
from game.web.board.steps import reviewed_hand_from
from game.web.common.cards import the_card
from game.web.common.text import day_name, game_length, level_name
from game.web.rules import house_rules


def transcript_of(revealed: RevealedHand) -> str:
    first, last = revealed.positions[0], revealed.positions[-1]
    hand = reviewed_hand_from(revealed)
    public = first[VISITOR].public
    if not public.upcard:
        dealt = _("You dealt.") if public.dealer is VISITOR else _("The computer dealt.")
    elif public.dealer is VISITOR:
        dealt = _("You dealt, and turned up %(card)s.")
    else:
        dealt = _("The computer dealt, and turned up %(card)s.")
    heading = _("Gin Rummy"), day_name(revealed.day), level_name(revealed.level)
    score = {"you": public.score[VISITOR], "computer": public.score[COMPUTER], "n": revealed.number}
    lines = [
        " · ".join([*heading, game_length(public.rules.target)]),
        _("Hand %(n)s. You had %(you)s points, and the computer %(computer)s.") % score,
        *house_rules.departures(public.rules),
        "",
        dealt % {"card": public.upcard and the_card(public.upcard)},
        *_hands_as_text(first),
        "",
        *(f"{number:2}. {hand.describe_move(number)}" for number in range(1, len(hand.moves) + 1)),
        "",
        *_hands_as_text(last),
        hand.describe_result(),
        "",
        _("Salt and deck: %(text)s") % {"text": revealed.proof.text},
        _("Their SHA-256: %(fingerprint)s") % {"fingerprint": revealed.proof.fingerprint},
        _("In the deck, T is a 10, and the suits are C for ♣, D for ♦, H for ♥ and S for ♠."),
    ]
    return "\n".join(lines) + "\n"


def _hands_as_text(positions: tuple[Position, Position]) -> list[str]:
    lines = []
    for name, position in zip((_("You"), _("Computer")), positions, strict=True):
        arrangement = arrange(position.held)
        deadwood = _("deadwood %(deadwood)s") % {"deadwood": arrangement.deadwood}
        lines.append(f"{name + ':':9} {write_hand(position.held, arrangement.melds)} · {deadwood}")
    return lines
