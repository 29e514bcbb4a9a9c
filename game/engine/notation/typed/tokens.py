"""Turns text into ranks and suits, noting how far apart they stand. Labels are left out."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from game.engine.notation.typed.problems import Problem, TypedError
from game.engine.notation.typed.words import Kind, Meaning, Vocabulary, fold

DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_LONGEST_PART = 12
_BREAKS = "\n\r;:=|()[]{}*>•◦▪‣●○■\u3002"
_COMMAS = f"{DASHES},./+&·\u3001"
_SEPARATORS = re.escape(f"{_BREAKS}{_COMMAS}_!'\"«»") + r"\s\u2016-\u2027"
_WORD = re.compile(rf"[^{_SEPARATORS}]+(?:'[sS]\b)?")
_LABEL = re.compile(
    rf"""  ^ [^\n:=]+? (?: [:=] | \s[{DASHES}]\s )  # "Hand 5:" or "Player B -" begins a line.
        | \A \s* [^\n:=]+ \n                        # A title has the first line to itself.""",
    re.VERBOSE | re.MULTILINE,
)
_LATER_LABEL = re.compile(r"(?<=[\s,;])[^\W\d_]{2,} ?[:=]")
_LIST_NUMBER = re.compile(r"^ *\d+[.)]\s", re.MULTILINE)
# The good cards before the slip in "7h8h9x", which need not be quoted.
_RUN_TOGETHER = re.compile("^(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]){2,}", re.IGNORECASE)
# Unicode has a picture of each card, in one row for each suit. Its knights are skipped.
_PICTURES = {
    0x1F0A1 + 16 * row + column: f" {rank}{suit} "
    for row, suit in enumerate("♠♥♦♣")
    for column, rank in enumerate([*"A23456789", "10", "J", "", "Q", "K"])
    if rank
}


class Gap(IntEnum):
    NONE = 0
    TIE = 1
    """As in "7-8", "7 of hearts" and "Hearts: 7"."""
    SPACE = 2
    COMMA = 3
    BREAK = 4


class Token(NamedTuple):
    kind: Kind
    value: int
    gap: Gap
    """The gap before this token."""
    word: re.Match[str]
    """The word that this token is, or is a part of."""

    @property
    def following(self) -> str:
        """The first character after the word, other than a space."""
        return self.word.string[self.word.end() :].lstrip(" \t")[:1]


def plain(text: str) -> str:
    """The text without full-width forms, card pictures, emoji selectors and invisible marks."""
    text = unicodedata.normalize("NFKC", text).translate(_PICTURES | {0x2019: "'"})
    return "".join(each for each in text if unicodedata.category(each) not in ("Cf", "Me", "Mn"))


def refusal(problem: Problem, tokens: list[Token]) -> TypedError:
    first, last = tokens[0].word, tokens[-1].word
    return TypedError(problem, first.string[first.start() : last.end()])


def tokens_in(text: str, vocabulary: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    links: set[Kind] = set()
    for word in _WORD.finditer(_without_labels(text, vocabulary)):
        if not (meanings := _meanings(word[0], vocabulary)):
            raise TypedError(Problem.NOT_A_CARD, _RUN_TOGETHER.sub("", word[0]) or word[0])
        for kind, value in meanings:
            if kind in (Kind.OF, Kind.AND, Kind.ARTICLE):
                links.add(kind)
            else:
                gap = _gap(tokens[-1], word, links) if tokens else Gap.BREAK
                tokens.append(Token(kind, value, gap, word))
                links = set()
    return tokens


def _gap(last: Token, word: re.Match[str], links: set[Kind]) -> Gap:
    between = word.string[last.word.end() : word.start()]
    if Kind.OF in links or (last.kind is Kind.SUIT and between.strip() == ":"):
        return Gap.TIE
    if any(mark in between for mark in (*_BREAKS, ". ")):
        return Gap.BREAK
    if between in (*DASHES, "/", "+", "."):
        return Gap.TIE
    if Kind.AND in links or any(mark in between for mark in _COMMAS):
        return Gap.COMMA
    return Gap.SPACE if between else Gap.NONE


def _without_labels(text: str, vocabulary: Vocabulary) -> str:
    """Blank out the labels, so that every other word stays in its place."""

    def blank(label: re.Match[str]) -> str:
        words = {word: _meanings(word, vocabulary) for word in _WORD.findall(label[0])}
        has_a_name = any(word[0].isalpha() and not known for word, known in words.items())
        # A single letter, as in "Player C", is no suit unless a rank stands with it.
        kinds = {each.kind for known in words.values() for each in known}
        spelled = {each.kind for word in words for each in words[word] if not _is_letter(word)}
        names_a_suit = Kind.SUIT in (kinds if Kind.RANK in kinds else spelled)
        # In "7 8 9 haerts" the unknown word is a slip, not a name.
        starts_with_rank = any(each.kind is Kind.RANK for each in next(iter(words.values()), []))
        is_label = has_a_name and not names_a_suit and not starts_with_rank
        return ";" * len(label[0]) if is_label else label[0]

    if re.search(r"^ *1[.)]", text, re.MULTILINE):
        text = _LIST_NUMBER.sub(lambda number: ";" * len(number[0]), text)
    unlabelled = _LATER_LABEL.sub(blank, _LABEL.sub(blank, text))
    return unlabelled if _WORD.search(unlabelled) else text


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def _meanings(word: str, vocabulary: Vocabulary) -> list[Meaning]:
    """What a word is made of, or nothing if any part of it is not about cards."""
    folded = fold(word)
    if folded in vocabulary:
        return [vocabulary[folded]]
    parts = list(_parts(folded, vocabulary))
    if "".join(parts) != folded:
        return []
    meanings = [vocabulary[part] for part in parts]
    shape = "".join(meaning.kind for meaning in meanings).replace("RoS", "RS")
    # "Hat" and "ask" are made of card letters. With a vowel in it, a word must therefore be whole
    # cards, or have its ranks in capitals.
    is_ordinary = word.isalpha() and "a" in parts and not re.fullmatch("(RS|SR)+", shape)
    small = [vocabulary.get(letter) for letter in word if letter.islower()]
    if Kind.OF in shape or (is_ordinary and any(each and each.kind is Kind.RANK for each in small)):
        return []
    return meanings


def _parts(word: str, vocabulary: Vocabulary) -> Iterator[str]:
    """Split a word such as "7h8h" into its longest known parts, as far as it can be split."""
    while word:
        sizes = range(min(len(word), _LONGEST_PART), 0, -1)
        starts = (word[:size] for size in sizes if word[:size] in vocabulary)
        kinds = (Kind.RANK, Kind.SUIT, Kind.OF)
        if not (part := next((each for each in starts if vocabulary[each].kind in kinds), "")):
            return
        yield part
        word = word.removeprefix(part)
