"""Tries every way to read a typed text, and accepts one only if the others can be ruled out."""

from collections.abc import Iterable
from functools import cached_property

from game.engine.cards import Cards
from game.engine.notation.typed.grammar import Reading, parse
from game.engine.notation.typed.shorthand import interpretations, join_runs, mark_plurals
from game.engine.notation.typed.tokens import (
    MAX_WORD_PARTS,
    Problem,
    UnreadableCardsError,
    quote,
    remove_labels,
    says_no_cards,
    tokenise,
)
from game.engine.notation.typed.words import (
    TABLES,
    Vocabulary,
    mixtures_with_english,
    normalise,
    vocabulary_of,
)
from game.engine.rules import HAND_SIZE

MAX_LENGTH = 1000
# The readings multiply with languages, doubtful words and form fields, so each form has a limit on
# work. A step is one pass over one rank or suit, and an ordinary hand takes about a hundred.
_MAX_STEPS = 8000
# A text that is refused for one of these reasons is not tried again as a mixture of two languages.
_FINAL_PROBLEMS = (Problem.TOO_MANY, Problem.AMBIGUOUS)


class Reader:
    """Reads one form's card fields. Its `form_texts` help to tell which language was typed."""

    def __init__(self, language: str, form_texts: Iterable[str] = ()) -> None:
        self._language = language if language in TABLES else "en"
        self._form_texts = [text for text in form_texts if len(text) <= MAX_LENGTH]
        self._vocabularies = [vocabulary_of(code) for code in dict.fromkeys((self._language, "en"))]
        self._steps = 0

    def read(self, text: str, also_held: Cards) -> Reading:
        """Return the text's only reading, or the only one that makes a hand with `also_held`."""
        if len(text) > MAX_LENGTH:
            raise UnreadableCardsError(Problem.TOO_LONG)
        text = self._prepare(text)
        readings, errors = self._try_all(text, self._vocabularies)
        if _disputed_words(readings):
            readings = self._try_all(text, self._form_vocabularies)[0] or readings
        elif not readings and self._language != "en" and errors[0].problem not in _FINAL_PROBLEMS:
            readings, errors = self._try_all(text, mixtures_with_english(self._language))
        if not readings:
            raise errors[0]
        readings = [reading for reading in readings if _is_a_hand(reading, also_held)] or readings
        if words := _disputed_words(readings):
            raise UnreadableCardsError(Problem.AMBIGUOUS, words)
        return readings[0]

    @cached_property
    def _form_vocabularies(self) -> list[Vocabulary]:
        """The card words of each language in which all of the form's fields can be read.

        People fill in a whole form in one language, so this settles a word with two meanings.
        """
        texts = [self._prepare(text) for text in self._form_texts]
        return [
            vocabulary
            for vocabulary in self._vocabularies
            if all(self._try_all(text, [vocabulary])[0] for text in texts)
        ]

    def _prepare(self, text: str) -> str:
        """Return the text normalised and without labels, or "" if it says that it has no cards."""
        text = normalise(text)
        self._spend(len(text) // 2)
        if all(says_no_cards(text, vocabulary) for vocabulary in self._vocabularies):
            return ""
        return remove_labels(text, vocabulary_of("en", self._language))

    def _try_all(
        self, text: str, vocabularies: list[Vocabulary]
    ) -> tuple[list[Reading], list[UnreadableCardsError]]:
        """Return every reading in these vocabularies, and the error of each attempt that failed."""
        readings, errors = [], []
        for vocabulary in vocabularies:
            try:
                all_tokens = tokenise(text, vocabulary)
                ways = interpretations(all_tokens, self._language)
            except UnreadableCardsError as error:
                self._spend(min(len(text), MAX_WORD_PARTS))
                errors.append(error)
                continue
            self._spend(len(all_tokens) * (1 + len(ways)))
            for tokens, dashes_mean_to in ways:
                try:
                    readings.append(parse(mark_plurals(join_runs(tokens, dashes_mean_to))))
                except UnreadableCardsError as error:
                    errors.append(error)
        return readings, errors

    def _spend(self, steps: int) -> None:
        self._steps += steps
        # An empty field takes no steps, and is not refused because other fields took too many.
        if steps and self._steps > _MAX_STEPS:
            raise UnreadableCardsError(Problem.TOO_MUCH_WORK)


def _is_a_hand(reading: Reading, also_held: Cards) -> bool:
    size = len(reading) + len(also_held)
    held = Cards.of(card for card, _ in reading) | also_held
    return len(held) == size and size in (HAND_SIZE, HAND_SIZE + 1)


def _disputed_words(readings: list[Reading]) -> str:
    """Return the first words that two readings take for different cards, or "" if all agree."""
    for other in readings[1:]:
        cards = {card for card, _ in other} ^ {card for card, _ in readings[0]}
        if ranks := [rank for card, rank in other + readings[0] if card in cards]:
            return quote(min(ranks, key=lambda rank: rank.word.start()))
    return ""
