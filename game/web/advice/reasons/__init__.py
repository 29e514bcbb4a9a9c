"""The coach's facts, in sentences that follow an instruction such as "Discard the 9 of clubs".

A placeholder is a field of the fact, or `card` and `other` for the cards of the two moves.
"""

from dataclasses import fields

from game.coach.advice import Explanation, facts
from game.engine.cards import Card, Cards
from game.web.advice.reasons import building, chances, defending, ending
from game.web.common.card_names import meld_name, the_card, the_cards, the_rank, the_subject

_GROUPS = (
    building.throwing,
    building.drawing,
    defending.sentences,
    ending.knocking,
    ending.going_gin,
    chances.sentences,
)


def reason_for(explanation: Explanation) -> str:
    return " ".join(
        sentence % _placeholders(fact, explanation)
        for fact in explanation.facts
        for group in _GROUPS
        for sentence in group(fact, explanation)
    )


def _placeholders(fact: facts.Fact, explanation: Explanation) -> dict[str, object]:
    found = {field.name: _printed(getattr(fact, field.name)) for field in fields(fact)}
    named = Cards()
    if isinstance(fact, facts.Feeds | facts.Unwanted):
        named = fact.taken if isinstance(fact, facts.Feeds) else fact.refused
        found["cards"] = the_cards(named, either=isinstance(fact, facts.Unwanted))
    if isinstance(fact, facts.OutOfMeld) and fact.meld:
        found["meld_name"] = meld_name(fact.meld)
    top, discards = explanation.position.public.pile[-1:], explanation.discards
    for name, move in (("card", explanation.move), ("other", explanation.other)):
        if card := (move and move.card) or next(iter(top), None):
            # The instruction has named two discards in full, so a rank may now be enough.
            is_short = [each.rank for each in (*discards, *named)].count(card.rank) == 1
            if discards and is_short:
                found[name], found[name.title()] = the_rank(card), the_rank(card, is_subject=True)
            else:
                found[name], found[name.title()] = the_card(card), the_subject(card)
    return found


def _printed(value: object) -> object:
    if isinstance(value, Cards):
        return len(value)
    if isinstance(value, Card):
        return the_card(value)
    return chances.percent(value) if isinstance(value, float) else value
