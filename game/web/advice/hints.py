"""The coach's hints and findings, in sentences and small cards."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from game.coach.advice import Explanation, Role
from game.coach.advice.facts import BetterDraw, Gin, LastTurn
from game.engine.cards import Card, Cards
from game.engine.melds import deadwood
from game.engine.moves import Action, Move, Step
from game.engine.position import Position
from game.opponent.principles.keys import Principle
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.advice.reasons import reason_for
from game.web.common import move_names
from game.web.common.card_names import the_card

# Translators: each of these is a caption beside a few small cards.
_CAPTIONS = {
    Role.MELD: pgettext_lazy("beside cards", "Meld"),
    Role.HELPS: gettext_lazy("Would help"),
    Role.GONE: pgettext_lazy("beside cards", "Gone"),
    Role.TAKEN: gettext_lazy("Computer took"),
    Role.REFUSED: gettext_lazy("Not wanted"),
}
# Translators: each of these is a tag on one card, with room for about seven letters.
_MARKS = {
    Role.KEEP: pgettext_lazy("on a card", "keep"),
    Role.GONE: pgettext_lazy("on a card", "gone"),
    Role.TAKEN: gettext_lazy("taken"),
}


class Told(NamedTuple):
    """An explanation in the player's words. `advice/advice.html` draws it."""

    move: Move
    rival: Card | None
    """The other card, if two discards are compared."""
    principle: Principle | None
    instruction: str
    reason: str
    rule: str
    cards: list[tuple[str, list[Card]]]
    """Rows of small cards, each with its caption."""
    marks: dict[Card, str]
    """Tags for the cards that lie on the table."""


Hint = Told


def tell(explanation: Explanation, as_good: Move | None = None) -> Told:
    """`as_good` is a third move to mention, if the two that are compared are not close."""
    return _told(explanation, _closeness(explanation, as_good))


def tell_why_not(explanation: Explanation) -> Told:
    """The player asked about the other move, so they are also told what it would cost."""
    points = round(explanation.cost)
    cost = ngettext(
        "Your choice would cost about %(n)s point.",
        "Your choice would cost about %(n)s points.",
        points,
    )
    is_close = explanation.is_close
    return _told(
        explanation, _("Your choice is about as good.") if is_close else cost % {"n": points}
    )


def cost_in_words(cost: float) -> str:
    points = round(cost)
    sentence = ngettext("That cost about %(n)s point.", "That cost about %(n)s points.", points)
    return sentence % {"n": points}


def instruction(position: Position, move: Move) -> str:
    if move.action is Action.TAKE:
        return _("Take %(card)s.") % {"card": the_card(position.public.pile[-1])}
    if not move.action.throws_a_card:
        return _("Draw from the stock.") if move.action is Action.DRAW else _("Pass.")
    if not move.card:
        return _("Go big gin.")
    facts = {"card": the_card(move.card), "deadwood": deadwood(position.held - move.card)}
    if move.action is Action.DISCARD:
        return _("Discard %(card)s.") % facts
    if facts["deadwood"]:
        return _("Discard %(card)s and knock with %(deadwood)s.") % facts
    return _("Discard %(card)s and go gin.") % facts


def what_you_did(position: Position, move: Move) -> str:
    card = position.public.pile[-1] if move.action is Action.TAKE else move.card
    left = deadwood(position.held - move.card) if move.card else 0
    return move_names.told(Step(position.seat, move.action, card), left)


def _told(explanation: Explanation, closing: str) -> Told:
    principle, cards = explanation.principle, explanation.cards
    return Told(
        move=explanation.move,
        rival=explanation.discards[1] if explanation.discards else None,
        principle=principle,
        instruction=_choice(explanation),
        reason=f"{reason_for(explanation)} {closing}".strip(),
        rule=str(PRINCIPLE_TEXTS[principle].rule) if principle else "",
        cards=[
            (str(_CAPTIONS[role]), _by_rank(cards[role])) for role in _CAPTIONS if role in cards
        ],
        marks=_marks(explanation),
    )


def _choice(explanation: Explanation) -> str:
    move, other = explanation.move, explanation.other
    if explanation.discards and not isinstance(explanation.facts[0], LastTurn):
        names = dict(zip(("card", "other"), map(the_card, explanation.discards), strict=True))
        return _("Discard %(card)s rather than %(other)s.") % names
    if move.card and move.action is Action.DISCARD and other and other.action is Action.KNOCK:
        return _("Discard %(card)s, and don't knock yet.") % {"card": the_card(move.card)}
    return instruction(explanation.position, move)


def _closeness(explanation: Explanation, as_good: Move | None) -> str:
    move = explanation.move
    if isinstance(explanation.facts[0], Gin | LastTurn):
        return ""
    if not explanation.is_close:
        # Where the question is whether to knock, another card to throw is beside the point.
        is_relevant = as_good and (explanation.discards or as_good.action is not move.action)
        return _about_as_good(as_good, move) if as_good and is_relevant else ""
    # Leaving a useless card is no hard choice, even where taking it would do little harm.
    if isinstance(explanation.facts[0], BetterDraw):
        return _("Little is at stake here.")
    return _("It is a close call.")


def _about_as_good(move: Move, advised: Move) -> str:
    if move.action is not advised.action or not move.card:
        is_knock = move.action is Action.KNOCK
        return _("A knock is about as good.") if is_knock else _("Playing on is about as good.")
    return _("Throwing %(card)s is about as good.") % {"card": the_card(move.card)}


def _marks(explanation: Explanation) -> dict[Card, str]:
    cards, thrown, other = explanation.cards, explanation.move.card, explanation.other
    if thrown and other and other.card:
        cards[Role.KEEP] = cards.get(Role.KEEP, Cards()) | other.card
    cards[Role.KEEP] = cards.get(Role.KEEP, Cards()) & explanation.position.held
    marked = ((card, role) for role in _MARKS for card in cards.get(role, ()))
    return {card: str(_MARKS[role]) for card, role in marked if card != thrown}


def _by_rank(cards: Cards) -> list[Card]:
    return sorted(cards, key=lambda card: card.rank)
