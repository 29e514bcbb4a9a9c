"""Searches for text that makes the parser of typed hands slow, or makes it crash."""

import sys
from contextlib import suppress
from random import Random
from time import process_time

from game.engine.notation.typed import UnreadableCardsError, read_hand
from game.engine.notation.typed.readings import MAX_LENGTH
from game.engine.refusals import RefusedError
from tests.typed_noise import NOISE

# French shares the most card letters with English, so it is the most ambiguous language.
LANGUAGE = "fr"
# A French rank with an English suit, which forces the parser to try mixtures of the two languages.
MIXED_CARD = " Rs"
ORDINARY_HAND = "7, 8 et 9 de cœur, carré de rois, as 2 3 de pique"


def seconds_to_read(text, repeats=1):
    times = []
    for _ in range(repeats):
        start = process_time()
        with suppress(UnreadableCardsError, RefusedError):
            read_hand(text, LANGUAGE)
        times.append(process_time() - start)
    return min(times)


def repeated_text(pieces, length):
    """Return a text of about this length, in which each piece is repeated for an equal share."""
    share = (length - len(MIXED_CARD)) // len(pieces)
    return "".join(piece * (share // len(piece)) for piece in pieces) + MIXED_CARD


def main(tries):
    rng = Random(1)
    samples = [
        ["".join(rng.choices(NOISE, k=rng.randint(1, 4))) for _ in range(rng.randint(1, 3))]
        for _ in range(tries)
    ]
    samples.sort(key=lambda pieces: -seconds_to_read(repeated_text(pieces, MAX_LENGTH), 2))
    ordinary = seconds_to_read(ORDINARY_HAND, 50)
    print(f"{tries} texts, no crash. An ordinary hand takes {1000 * ordinary:.2f} ms. The slowest:")
    for pieces in samples[:10]:
        full = seconds_to_read(repeated_text(pieces, MAX_LENGTH), 5)
        tenth = seconds_to_read(repeated_text(pieces, MAX_LENGTH // 10), 5)
        print(f"{full / ordinary:5.0f} hands, {full / tenth:4.1f} times its tenth: {pieces!a}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
