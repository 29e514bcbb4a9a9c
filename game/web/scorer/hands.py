"""The scorer's form, which reads typed or tapped cards and scores a knock or arranges one hand."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from game.engine.cards import DECK, Card, Cards, parse_card
from game.engine.melds import arrange, deadwood
from game.engine.moves import Seat
from game.engine.notation.typed import (
    Reader,
    TypedHand,
    UnreadableCardsError,
    read_cards,
    read_hand,
    write_hand,
)
from game.engine.notation.typed.respelling import respell
from game.engine.refusals import RefusedError
from game.engine.result import Result
from game.engine.rules import HAND_SIZE, Rules
from game.engine.scoring import Outcome, Settlement, settlements
from game.web.common.cards import the_subject
from game.web.common.hands import face_up_hand, score_terms, settled_hands
from game.web.common.text import why_refused, why_unreadable
from game.web.rules.form import for_any_error

CARD_FIELDS = ("knocker", "defender", "upcard")


class ScoredKnock:
    """A knock as the scorer shows it: both hands face up, and the sum that gives the points."""

    def __init__(self, settlement: Settlement, form: "HandsForm") -> None:
        self.outcome = settlement.outcome
        self.points = abs(settlement.points)
        self.winner = "defender" if self.outcome is Outcome.UNDERCUT else "knocker"
        self.knocker, self.defender = settled_hands(settlement)
        self.terms = score_terms(settlement)
        # Brackets fix the knocker's melds, so submitting this data gives this knock and no other.
        self.form_data = {
            "knocker": write_hand(form.cards_in("knocker"), settlement.knocker.melds),
            "defender": write_hand(form.cards_in("defender")),
            "upcard": write_hand(form.cards_in("upcard")),
        }

    def result(self, knocker: Seat) -> Result:
        winner = knocker if self.winner == "knocker" else knocker.other
        return Result(self.outcome, winner, self.points)


class LoneHand:
    """One hand arranged for the least deadwood, with its best discard if it has eleven cards."""

    def __init__(self, cards: Cards) -> None:
        self.face_up = face_up_hand(arrange(cards))
        self.best_discard: Card | None = None
        self.deadwood_after_discard: int | None = None
        if len(cards) > HAND_SIZE:
            self.best_discard = min(cards, key=lambda card: deadwood(cards - card))
            self.deadwood_after_discard = deadwood(cards - self.best_discard)


def _tapped_cards_field() -> forms.Field:
    return forms.TypedMultipleChoiceField(
        required=False,
        choices=[(str(card), str(card)) for card in DECK],
        coerce=parse_card,
        error_messages=for_any_error(gettext_lazy("One of the tapped cards is not a card.")),
    )


class HandsForm(forms.Form):
    """The cards at the end of a hand. Validating the form also sets `knocks` or `lone_hand`."""

    # Django cleans fields in this order, and the tapped cards help to read ambiguous typed ones.
    knocker_taps = _tapped_cards_field()
    defender_taps = _tapped_cards_field()
    knocker = forms.Field(required=False, label=gettext_lazy("The knocker's hand"))
    defender = forms.Field(required=False, label=gettext_lazy("The defender's hand"))
    upcard = forms.Field(required=False, label=gettext_lazy("The first upcard"))

    def __init__(self, data: Mapping[str, Any], rules: Rules | None) -> None:
        """With no `rules`, the cards are read but are not scored."""
        super().__init__(data)
        self.rules = rules
        self.was_submitted = "knocker" in data
        # There are several knocks if the score depends on how the knocker's cards are melded.
        self.knocks: Sequence[ScoredKnock] = ()
        self.lone_hand: LoneHand | None = None

    def clean_knocker(self) -> TypedHand:
        return self._read("knocker")

    def clean_defender(self) -> TypedHand:
        return self._read("defender")

    def clean_upcard(self) -> TypedHand:
        upcard = self._read("upcard")
        if len(upcard.cards) > 1:
            sentence = _("The first upcard is one card, not %(number)s.")
            raise forms.ValidationError(sentence % {"number": len(upcard.cards)})
        return upcard

    def clean(self) -> None:
        if self.errors or not self.rules:
            return
        knocker, defender = self.cards_in("knocker"), self.cards_in("defender")
        cards = knocker | defender
        if knocker and defender:
            self.knocks = self._score(knocker, defender, self.rules)
        elif len(cards) in (HAND_SIZE, HAND_SIZE + 1):
            self.lone_hand = LoneHand(cards)
        elif cards:
            sentence = _("A hand has 10 cards, or 11 before its discard, not %(number)s.")
            raise forms.ValidationError(sentence % {"number": len(cards)})
        elif self.was_submitted:
            raise forms.ValidationError(_("Both hands are empty. Type or tap in some cards first."))

    @property
    def only_knock(self) -> ScoredKnock | None:
        """The knock, if the form is valid and its cards can be scored in exactly one way."""
        return self.knocks[0] if self.is_valid() and len(self.knocks) == 1 else None

    @property
    def first_upcard(self) -> Card | None:
        return next(iter(self.cards_in("upcard")), None)

    def cards_in(self, field: str) -> Cards:
        """Return the cards that were typed in a field, with those that were tapped for it."""
        typed: TypedHand = self.cleaned_data[field]
        return typed.cards | self.tapped_cards(field)

    def tapped_cards(self, field: str) -> Cards:
        return Cards.of(self.cleaned_data.get(f"{field}_taps", ()))

    @cached_property
    def _reader(self) -> Reader:
        return Reader(get_language() or "en", (self.data.get(field, "") for field in CARD_FIELDS))

    def _read(self, field: str) -> TypedHand:
        tapped = self.tapped_cards(field)
        args = self.data.get(field, ""), self._reader, tapped
        try:
            # Only the knocker's brackets matter, since the defender's best melds are always used.
            hand = read_hand(*args) if field == "knocker" else TypedHand(read_cards(*args))
        except UnreadableCardsError as error:
            raise self._error_in(field, why_unreadable(error)) from None
        except RefusedError as error:
            raise self._error_in(field, why_refused(error.refusal)) from None
        if repeated := hand.cards & tapped:
            sentence = _("%(Card)s is there twice: typed and tapped.")
            raise self._error_in(field, sentence % {"Card": the_subject(min(repeated))})
        return hand

    def _error_in(self, field: str, problem: str) -> forms.ValidationError:
        label = self.fields[field].label
        return forms.ValidationError(_("%(box)s: %(problem)s") % {"box": label, "problem": problem})

    def _score(self, knocker: Cards, defender: Cards, rules: Rules) -> list[ScoredKnock]:
        if len(knocker) == HAND_SIZE + 1 and not rules.big_gin:
            sentence = _("The knocker needs 10 cards, not 11: leave out the discard.")
            raise forms.ValidationError(sentence)
        melds = self.cleaned_data["knocker"].melds
        try:
            ways = settlements(knocker, defender, rules, self.first_upcard, melds)
        except RefusedError as error:
            raise forms.ValidationError(why_refused(error.refusal)) from None
        return [ScoredKnock(settlement, self) for settlement in ways]


def rewrite_for_language(data: QueryDict, new_language: str) -> dict[str, str]:
    """Return the scorer's text fields, rewritten to mean the same cards in another language."""
    form = HandsForm(data, rules=None)
    texts = {field: data.get(field, "") for field in CARD_FIELDS if field in data}
    rewritten = {
        field: write_hand(*form.cleaned_data[field]) for field in texts if field not in form.errors
    }
    return respell(texts, get_language() or "en", new_language) | rewritten
