"""Finds every way to read a text, and settles on one only if nothing else is left.

Each step takes time in proportion to the text, and the number of readings has a fixed limit.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from game.engine.cards import Cards
from game.engine.notation.typed.grammar import Placed, cards_in
from game.engine.notation.typed.labels import without_labels
from game.engine.notation.typed.letter_a import with_prepositions, without_articles
from game.engine.notation.typed.plurals import with_plurals
from game.engine.notation.typed.problems import Problem, TypedError
from game.engine.notation.typed.run_ends import with_runs
from game.engine.notation.typed.tokens import plain, tokens_in
from game.engine.notation.typed.words import TABLES, Vocabulary, mixtures, vocabulary
from game.engine.rules import HAND_SIZE

MAX_LENGTH = 1000

Reading = list[Placed]


def only_reading(text: str, language: str, beside: Sequence[str], also_held: Cards) -> Reading:
    language = language if language in TABLES else "en"
    readings = _in_any_vocabulary(_prepared(text, language), language)
    if _dispute(readings) and (shared := _shared_vocabularies([text, *beside], language)):
        readings = _readings(_prepared(text, language), language, shared)
    readings = [each for each in readings if _is_a_hand(each, also_held)] or readings
    if words := _dispute(readings):
        raise TypedError(Problem.AMBIGUOUS, words)
    return readings[0]


def _prepared(text: str, language: str) -> str:
    # Plain text can be longer than the original: a card's picture becomes up to five characters.
    if len(text) > MAX_LENGTH or len(text := plain(text)) > 5 * MAX_LENGTH:
        raise TypedError(Problem.TOO_LONG)
    return without_labels(text, vocabulary("en", language))


def _unmixed(language: str) -> list[Vocabulary]:
    return [vocabulary(each) for each in dict.fromkeys((language, "en"))]


def _in_any_vocabulary(text: str, language: str) -> list[Reading]:
    """Read the text as wholly in the language or wholly in English, or else as a mixture."""
    try:
        return _readings(text, language, _unmixed(language))
    except TypedError as error:
        if language == "en" or error.problem in (Problem.AMBIGUOUS, Problem.TOO_MANY):
            raise
        # The mixtures all know the same words, so one of them is enough to find an unknown word.
        tokens_in(text, mixtures(language)[0])
        return _readings(text, language, mixtures(language))


def _shared_vocabularies(texts: list[str], language: str) -> list[Vocabulary]:
    """Those in which all the texts can be read, since one person keeps to one set of letters."""
    shared = []
    for each in _unmixed(language):
        with suppress(TypedError):
            for text in texts:
                _readings(_prepared(text, language), language, [each])
            shared.append(each)
    return shared


def _readings(text: str, language: str, vocabularies: list[Vocabulary]) -> list[Reading]:
    """Raises the first reading's error if there is no good one."""
    readings, errors = [], []
    for each in vocabularies:
        try:
            tokens = with_prepositions(tokens_in(text, each), language)
        except TypedError as error:
            errors.append(error)
            continue
        for a_is_a_word, dashes_mean_to in product((False, True), repeat=2):
            try:
                runs = with_runs(without_articles(tokens, a_is_a_word), dashes_mean_to)
                readings.append(list(cards_in(with_plurals(runs))))
            except TypedError as error:
                errors.append(error)
    if not readings:
        raise errors[0]
    return readings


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
