"""Finds every way to read a text, and settles on one only if nothing else is left.

The ways multiply: by vocabularies, by doubtful words, and by the boxes and lines of a form. So all
the texts of one form share an allowance of work, and none is read twice in the same vocabulary.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from game.engine.cards import Cards
from game.engine.notation.typed.grammar import Placed, cards_in
from game.engine.notation.typed.labels import names_no_cards, without_labels
from game.engine.notation.typed.letter_a import with_prepositions, without_articles
from game.engine.notation.typed.plurals import with_plurals
from game.engine.notation.typed.problems import Problem, TypedError
from game.engine.notation.typed.run_ends import RUN_MARKS, with_runs
from game.engine.notation.typed.tokens import MOST_MEANINGS, Token, plain, tokens_in
from game.engine.notation.typed.words import TABLES, Vocabulary, mixtures, vocabulary
from game.engine.rules import HAND_SIZE

MAX_LENGTH = 1000
# A step is one pass over one rank or suit. An ordinary hand takes about a hundred.
_MOST_STEPS = 8000

Reading = list[Placed]


class _OutOfStepsError(Exception):
    """Unlike a TypedError, it rules out no reading, so it ends the whole search."""


class Reader:
    """Reads the texts of one form. Those `beside` a text can settle which reading is meant."""

    def __init__(self, language: str, beside: Iterable[str] = ()) -> None:
        self.language = language if language in TABLES else "en"
        self._beside = list(beside)
        self._unmixed = [vocabulary(each) for each in dict.fromkeys((self.language, "en"))]
        self._steps = 0
        self._prepared_texts: dict[str, str] = {}
        self._outcomes: dict[tuple[str, int], list[Reading | TypedError]] = {}

    def only_reading(self, text: str, also_held: Cards) -> Reading:
        try:
            readings = self._in_any_vocabulary(text := self._prepared(text))
            if _dispute(readings):
                with suppress(TypedError):
                    readings = self._readings(text, self._shared) if self._shared else readings
        except _OutOfStepsError:
            raise TypedError(Problem.TOO_HARD) from None
        readings = [each for each in readings if _is_a_hand(each, also_held)] or readings
        if words := _dispute(readings):
            raise TypedError(Problem.AMBIGUOUS, words)
        return readings[0]

    def _take(self, steps: int) -> None:
        self._steps += steps
        if steps and self._steps > _MOST_STEPS:
            raise _OutOfStepsError

    def _prepared(self, typed: str) -> str:
        if typed not in self._prepared_texts:
            # Plain text can be longer: a card's picture becomes up to five characters.
            if len(typed) > MAX_LENGTH or len(text := plain(typed)) > 5 * MAX_LENGTH:
                raise TypedError(Problem.TOO_LONG)
            self._take(len(text) // 2)
            known = vocabulary("en", self.language)
            is_empty = all(names_no_cards(text, each) for each in self._unmixed)
            self._prepared_texts[typed] = "" if is_empty else without_labels(text, known)
        return self._prepared_texts[typed]

    def _in_any_vocabulary(self, text: str) -> list[Reading]:
        """Read the text as wholly in the language or wholly in English, or else as a mixture."""
        try:
            return self._readings(text, self._unmixed)
        except TypedError as error:
            if self.language == "en" or error.problem in (Problem.AMBIGUOUS, Problem.TOO_MANY):
                raise
            # The mixtures all know the same words, so one is enough to find an unknown word.
            self._tokens(text, mixtures(self.language)[0])
            return self._readings(text, mixtures(self.language))

    @cached_property
    def _shared(self) -> list[Vocabulary]:
        """Those in which all the texts can be read, since a person keeps to one set of letters."""
        shared = []
        for each in self._unmixed:
            with suppress(TypedError):
                for text in self._beside:
                    self._readings(self._prepared(text), [each])
                shared.append(each)
        return shared

    def _readings(self, text: str, vocabularies: list[Vocabulary]) -> list[Reading]:
        """Raises the first reading's error if there is no good one."""
        for each in vocabularies:
            if (text, id(each)) not in self._outcomes:
                self._outcomes[text, id(each)] = self._ways_to_read(text, each)
        outcomes = [way for each in vocabularies for way in self._outcomes[text, id(each)]]
        if not (readings := [each for each in outcomes if isinstance(each, list)]):
            raise next(each for each in outcomes if isinstance(each, TypedError))
        return readings

    def _ways_to_read(self, text: str, known: Vocabulary) -> list[Reading | TypedError]:
        try:
            tokens = with_prepositions(self._tokens(text, known), self.language)
        except TypedError as error:
            return [error]
        with_a, without_a = (without_articles(tokens, is_a_word) for is_a_word in (False, True))
        has_dash = any(each.between.strip(" ") in RUN_MARKS for each in tokens)
        ways: list[Reading | TypedError] = []
        for words in (with_a,) if with_a == without_a else (with_a, without_a):
            for dashes_mean_to in (False, True) if has_dash else (False,):
                self._take(len(words))
                try:
                    ways.append(list(cards_in(with_plurals(with_runs(words, dashes_mean_to)))))
                except TypedError as error:
                    ways.append(error)
        return ways

    def _tokens(self, text: str, known: Vocabulary) -> list[Token]:
        try:
            tokens = tokens_in(text, known)
        except TypedError:
            self._take(min(len(text), MOST_MEANINGS))
            raise
        self._take(len(tokens))
        return tokens


def _is_a_hand(reading: Reading, also_held: Cards) -> bool:
    size = len(reading) + len(also_held)
    held = Cards.of(each.card for each in reading) | also_held
    return len(held) == size and size in (HAND_SIZE, HAND_SIZE + 1)


def _dispute(readings: list[Reading]) -> str:
    """The first words that the readings differ on, if they do."""
    for other in readings[1:]:
        cards = {each.card for each in other} ^ {each.card for each in readings[0]}
        if disputed := [each for each in (*other, *readings[0]) if each.card in cards]:
            return min(disputed, key=lambda each: each.place).words
    return ""
