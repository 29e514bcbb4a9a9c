"""A finished hand as plain text, to keep or to send to a friend."""

from django.utils.translation import gettext as _

from game.engine.cards import Cards
from game.engine.melds import arrange
from game.engine.notation.typed import write_hand
from game.store.snapshot import COMPUTER, VISITOR, RevealedHand
from game.web.board.watched import watched
from game.web.common.cards import the_card
from game.web.common.text import day_name, game_length, level_name
from game.web.rules import house_rules


def transcript_of(revealed: RevealedHand) -> str:
    first, last = revealed.positions[0], revealed.positions[-1]
    hand, public = watched(revealed), first[VISITOR].public
    if not public.upcard:
        dealt = _("You dealt.") if public.dealer is VISITOR else _("The computer dealt.")
    elif public.dealer is VISITOR:
        dealt = _("You dealt, and turned up %(card)s.")
    else:
        dealt = _("The computer dealt, and turned up %(card)s.")
    about = _("Gin Rummy"), day_name(revealed.day), level_name(revealed.level)
    score = {"you": public.score[VISITOR], "computer": public.score[COMPUTER], "n": revealed.number}
    lines = [
        " · ".join([*about, game_length(public.rules.target)]),
        _("Hand %(n)s. You had %(you)s points, and the computer %(computer)s.") % score,
        *house_rules.departures(public.rules),
        "",
        dealt % {"card": public.upcard and the_card(public.upcard)},
        *_both(first[VISITOR].held, first[COMPUTER].held),
        "",
        *(f"{number:2}. {hand.sentence(number)}" for number in range(1, len(hand.steps) + 1)),
        "",
        *_both(last[VISITOR].held, last[COMPUTER].held),
        hand.ending,
        "",
        _("Salt and deck: %(text)s") % {"text": revealed.proof.text},
        _("Their SHA-256: %(fingerprint)s") % {"fingerprint": revealed.proof.fingerprint},
        _("In the deck, T is a 10, and the suits are C for ♣, D for ♦, H for ♥ and S for ♠."),
    ]
    return "\n".join(lines) + "\n"


def _both(*held: Cards) -> list[str]:
    lines = []
    for name, cards in zip((_("You"), _("Computer")), held, strict=True):
        way = arrange(cards)
        left = _("deadwood %(deadwood)s") % {"deadwood": way.deadwood}
        lines.append(f"{name + ':':9} {write_hand(cards, way.melds)} · {left}")
    return lines
