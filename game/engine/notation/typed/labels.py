"""Blanks out what only introduces the cards, so that every other word stays in its place."""

import re

from game.engine.notation.typed.words import (
    DASHES,
    NO_CARDS,
    WORD,
    Kind,
    Vocabulary,
    fold,
    meanings_of,
)

_LABEL = re.compile(
    rf"""  ^ [^\n:=]+? (?: [:=] | \s[{DASHES}]\s )  # "Hand 5:" or "Player B -" begins a line.
        | \A \s*+ [^\n:=]++ \n                      # A title has the first line to itself.""",
    re.VERBOSE | re.MULTILINE,
)
_LATER_LABEL = re.compile(r"(?<=[\s,;])(?<!of a )[^\W\d_]{2,}+ ?[:=]")
_LIST_NUMBER = re.compile(r"^ ?\d++[.)]\s", re.MULTILINE)
_NEXT_PHRASE = re.compile(r"\s*[^,;\n]*")
_LOOK_AHEAD = 50
_LONGEST_WITH_NO_CARDS = 80
_RANKS = {Kind.RANK, Kind.RANKS}
_NO_CARDS = {(), *(tuple(map(fold, WORD.findall(each))) for each in NO_CARDS.split(","))}


def without_labels(text: str, vocabulary: Vocabulary) -> str:
    def blank(label: re.Match[str]) -> str:
        return ";" * len(label[0]) if _is_label(label, vocabulary) else label[0]

    if re.search(r"^ ?1[.)]", text, re.MULTILINE):
        text = _LIST_NUMBER.sub(lambda number: ";" * len(number[0]), text)
    unlabelled = _LATER_LABEL.sub(blank, _LABEL.sub(blank, text))
    return unlabelled if WORD.search(unlabelled) else text


def names_no_cards(text: str, vocabulary: Vocabulary) -> bool:
    """True of "none" and "Discard pile:", but not of a label with a rank in it."""
    label, _, rest = text.rpartition(":")
    if len(text) > _LONGEST_WITH_NO_CARDS or tuple(map(fold, WORD.findall(rest))) not in _NO_CARDS:
        return False
    return all(_RANKS.isdisjoint(_kinds(word, vocabulary)) for word in WORD.findall(label))


def _is_label(label: re.Match[str], vocabulary: Vocabulary) -> bool:
    words = [(word, _kinds(word, vocabulary)) for word in WORD.findall(label[0])]
    ranks = [word for word, kinds in words if _RANKS.intersection(kinds)]
    # A single letter, as in "Player C", is no suit unless a rank stands with it.
    suits = [word for word, kinds in words if Kind.SUIT in kinds and (ranks or len(word) > 1)]
    suits += [word for word, _ in words if word in "♣♦♥♠♧♢♡♤❤"]
    if any(word[0].isalpha() and not kinds for word, kinds in words):
        # In "7 8 9 haerts" the unknown word is a slip, but in "Jack Smith:" it is a name.
        is_person = label[0].endswith(":") and len(ranks) == 1 and ranks[0].isalpha()
        return not suits and (words[0][0] not in ranks or is_person)
    if len(ranks) != 1 or set(suits) - set(ranks):
        return False
    is_numbered = ranks[0] in ("1", "2", "3", "4") and words[0][1] in ([Kind.SET], [Kind.GROUP])
    return _only_introduces(label, ranks[0], is_numbered, vocabulary)


def _only_introduces(
    label: re.Match[str], word: str, is_numbered: bool, vocabulary: Vocabulary
) -> bool:
    """Decide by what follows, for a label that could be cards, such as "Jack:" or "Run 1 -"."""
    text, start = label.string, label.start()
    phrase = _NEXT_PHRASE.findall(text, label.end(), label.end() + _LOOK_AHEAD)[0]
    has_suit = Kind.SUIT in _kinds(word, vocabulary)
    if label[0].endswith("\n"):
        return is_numbered
    if not label[0].endswith((":", "=")):
        is_name = word.isalpha() and len(word) > 1 and not has_suit
        first = _kinds("".join(WORD.findall(phrase)[:1]), vocabulary)
        return (is_numbered or is_name) and set(first) == {Kind.RANK, Kind.SUIT}
    # "Papa", "JD" and "7s" are whole cards too, so they must have the line's only colon.
    stands_alone = text[start - 1 : start] in ("", "\n") and ":" not in phrase
    if has_suit and not (stands_alone and re.fullmatch(r"[A-Za-z]+|\d+s", word)):
        return False
    return _has_its_own_ranks(phrase, vocabulary)


def _has_its_own_ranks(phrase: str, vocabulary: Vocabulary) -> bool:
    """True after "Jack:" in "Jack: ♥7 ♥8", but not after "2:" in "2: spades 3: spades"."""
    suits = 0
    for word in WORD.finditer(phrase):
        for kind in _kinds(word[0], vocabulary):
            if kind in _RANKS:
                is_set_off = phrase[0].isspace() and not phrase.startswith(":", word.end())
                return not suits or (suits == 1 and is_set_off)
            suits += kind is Kind.SUIT
    return False


def _kinds(word: str, vocabulary: Vocabulary) -> list[Kind]:
    return [meaning.kind for meaning in meanings_of(word, vocabulary)]
