"""Removes the labels from typed text, and splits the rest into a token for each rank and suit."""

from __future__ import annotations

import re
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from game.engine.notation.typed.words import (
    DASHES,
    NO_CARDS,
    STRONG_SEPARATORS,
    WEAK_SEPARATORS,
    WORD,
    Kind,
    Vocabulary,
    fold,
)

# Eleven cards take 55 words when each is written like "and the seven of hearts".
MAX_WORD_PARTS = 80
_MAX_QUOTED_LENGTH = 40
_MAX_NO_CARDS_LENGTH = 80
_LOOK_AHEAD_LENGTH = 50

_RANK_KINDS = {Kind.RANK, Kind.PLURAL}
_MELD_NAME_KINDS = {Kind.FOUR_OF_A_KIND, Kind.SET, Kind.GROUP}
_NO_CARDS_PHRASES = [[], *(list(map(fold, WORD.findall(text))) for text in NO_CARDS.split(","))]
_LINE_LABEL = re.compile(
    rf"""  ^ [^\n:=]+? (?: [:=] | \s[{DASHES}]\s )  # "Hand 5:" or "Player B -" begins a line.
        | \A \s*+ [^\n:=]++ \n                      # A title has the first line to itself.""",
    re.VERBOSE | re.MULTILINE,
)
_MID_LINE_LABEL = re.compile(r"(?<=[\s,;])(?<!of a )[^\W\d_]{2,}+ ?[:=]")
_LIST_NUMBER = re.compile(r"^ ?\d++[.)]\s", re.MULTILINE)
_PHRASE = re.compile(r"\s*[^,;\n]*")
# Matches the valid cards before the typo in "7h8h9x", so that the error quotes only "9x".
_VALID_PREFIX = re.compile("^(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]){2,}", re.IGNORECASE)


class Problem(Enum):
    """Why typed text was refused. The web layer has a message for each value."""

    TOO_LONG = auto()
    TOO_MANY = auto()
    TOO_MUCH_WORK = auto()
    NOT_A_CARD = auto()
    NO_SUIT = auto()
    NO_RANK = auto()
    AMBIGUOUS = auto()
    NOT_A_RUN = auto()
    NOT_A_MELD = auto()


class UnreadableCardsError(ValueError):
    """Typed text cannot be read. `words` is the part at fault, shortened to fit in a message."""

    def __init__(self, problem: Problem, words: str = "") -> None:
        self.problem = problem
        words = " ".join(words.split())
        self.words = f"{words[:_MAX_QUOTED_LENGTH]}…" if len(words) > _MAX_QUOTED_LENGTH else words
        super().__init__(problem, self.words)


class Gap(IntEnum):
    """How strongly the text separates two tokens, from "7h" up to a semicolon or a new line."""

    NONE = 0
    JOINED = 1
    """A link between the two tokens, as in "7-8", "7 of hearts" and "Hearts: 7"."""
    SPACE = 2
    COMMA = 3
    BREAK = 4


class Token(NamedTuple):
    """One rank or suit in the text, with what separates it from the previous token."""

    kind: Kind
    value: int
    word: re.Match[str]
    """The whole word that contains this token. Both tokens of "7h" have the same word."""
    gap: Gap
    text_before: str
    links: frozenset[Kind]
    """The kinds of the words, such as "of", "and" or "run", since the previous token."""
    run_end: Token | None = None
    """If this rank begins a run such as "7 to 9", the rank at the other end."""

    @property
    def next_char(self) -> str:
        """The first character after this token's word, skipping a space."""
        return self.word.string[self.word.end() : self.word.end() + 2].lstrip(" ")[:1]

    @property
    def is_spelled_out(self) -> bool:
        return len(self.word[0]) > 1 and self.word[0].isalpha()

    @property
    def follows_meld_name(self) -> bool:
        return bool(self.links & _MELD_NAME_KINDS)


def quote(*tokens: Token) -> str:
    """Return the text from the first of these tokens to the last, for an error message."""
    first, last = tokens[0].word, (tokens[-1].run_end or tokens[-1]).word
    return first.string[first.start() : last.end()]


def tokenise(text: str, vocabulary: Vocabulary) -> list[Token]:
    tokens: list[Token] = []
    links: dict[Kind, re.Match[str]] = {}
    part_count = 0
    for word in WORD.finditer(text):
        if not (meanings := vocabulary.meanings_of(word[0])):
            raise UnreadableCardsError(
                Problem.NOT_A_CARD, _VALID_PREFIX.sub("", word[0]) or word[0]
            )
        part_count += len(meanings)
        if part_count > MAX_WORD_PARTS:
            raise UnreadableCardsError(Problem.TOO_MANY)
        for kind, value in meanings:
            if kind not in (Kind.RANK, Kind.PLURAL, Kind.SUIT):
                links[kind] = word
                continue
            # In "7 à pique", the French word for "to" means "of".
            if meanings == [(Kind.SUIT, value)] and Kind.TO in links and links[Kind.TO][0] in "àÀ":
                links[Kind.OF] = links.pop(Kind.TO)
            # A meld's name before punctuation, as in "7h 8h 9h run, 2s", describes earlier cards.
            for name in _MELD_NAME_KINDS.intersection(links):
                if not re.fullmatch(r"[\w :'(-]*", text[links[name].end() : word.start()]):
                    del links[name]
            before = text[tokens[-1].word.end() : word.start()] if tokens else ""
            gap = _gap_between(tokens[-1].kind, kind, before, set(links)) if tokens else Gap.BREAK
            tokens.append(Token(kind, value, word, gap, before, frozenset(links)))
            links = {}
    if Kind.TO in links:
        raise UnreadableCardsError(Problem.NOT_A_CARD, links[Kind.TO][0])
    return tokens


def _gap_between(left: Kind, right: Kind, text: str, links: set[Kind]) -> Gap:
    is_rank_and_suit = (left is Kind.SUIT) != (right is Kind.SUIT)
    if (right is Kind.SUIT and Kind.OF in links) or (is_rank_and_suit and text.strip() == ":"):
        return Gap.JOINED
    begins_meld = links & _MELD_NAME_KINDS and not is_rank_and_suit
    if begins_meld or any(mark in text for mark in (*STRONG_SEPARATORS, ". ")):
        return Gap.BREAK
    if text in (*DASHES, "/", "+", "."):
        return Gap.JOINED
    if Kind.AND in links or any(mark in text for mark in WEAK_SEPARATORS):
        return Gap.COMMA
    return Gap.SPACE if text else Gap.NONE


def says_no_cards(text: str, vocabulary: Vocabulary) -> bool:
    """Return whether the text is a phrase such as "none", or only a label with no rank in it."""
    if len(text) > _MAX_NO_CARDS_LENGTH:
        return False
    label, _, rest = text.rpartition(":")
    has_rank = any(vocabulary.kinds_of(word) & _RANK_KINDS for word in WORD.findall(label))
    return not has_rank and list(map(fold, WORD.findall(rest))) in _NO_CARDS_PHRASES


def remove_labels(text: str, vocabulary: Vocabulary) -> str:
    """Overwrite labels and list numbers with semicolons, so that other words keep their index."""

    def overwrite(label: re.Match[str]) -> str:
        return ";" * len(label[0]) if _is_label(label, vocabulary) else label[0]

    if re.search(r"^ ?1[.)]", text, re.MULTILINE):
        text = _LIST_NUMBER.sub(lambda number: ";" * len(number[0]), text)
    unlabelled = _MID_LINE_LABEL.sub(overwrite, _LINE_LABEL.sub(overwrite, text))
    return unlabelled if WORD.search(unlabelled) else text


def _is_label(label: re.Match[str], vocabulary: Vocabulary) -> bool:
    """Return whether text in a label's position can be skipped without losing a card."""
    words = WORD.findall(label[0])
    kinds = {word: vocabulary.kinds_of(word) for word in words}
    ranks = [word for word in words if kinds[word] & _RANK_KINDS]
    suits = {word for word in words if Kind.SUIT in kinds[word]}
    if not ranks:
        # A single letter, as in "Player C", counts as a suit only if there is a rank too.
        suits = {word for word in suits if len(word) > 1 or not word.isalpha()}
    if any(word[0].isalpha() and not kinds[word] for word in words):
        # In "7 8 9 haerts" the unknown word is a typo, but in "Jack Smith:" it is a surname.
        is_person = label[0].endswith(":") and len(ranks) == 1 and ranks[0].isalpha()
        return not suits and (words[0] not in ranks or is_person)
    if len(ranks) != 1 or suits - set(ranks):
        return False

    # The label could be a card, as "Jack:" and "Run 1 -" could, so the text after it decides.
    [rank] = ranks
    starts_with_meld_name = kinds[words[0]] in ({Kind.SET}, {Kind.GROUP})
    is_numbered_meld = starts_with_meld_name and rank in ("1", "2", "3", "4")
    if label[0].endswith("\n"):
        return is_numbered_meld
    text, start = label.string, label.start()
    phrase = _PHRASE.findall(text, label.end(), label.end() + _LOOK_AHEAD_LENGTH)[0]
    if label[0].endswith((":", "=")):
        # "Papa", "JD" and "7s" are whole cards too, so they must have the line's only colon.
        is_alone = text[start - 1 : start] in ("", "\n") and ":" not in phrase
        if suits and not (is_alone and re.fullmatch(r"[A-Za-z]+|\d+s", rank)):
            return False
        return _has_own_ranks(phrase, vocabulary)
    is_name = rank.isalpha() and len(rank) > 1 and not suits
    next_kinds = vocabulary.kinds_of("".join(WORD.findall(phrase)[:1]))
    return (is_numbered_meld or is_name) and next_kinds == {Kind.RANK, Kind.SUIT}


def _has_own_ranks(phrase: str, vocabulary: Vocabulary) -> bool:
    """Return whether the phrase after a colon makes sense without the rank before the colon.

    It does in "Jack: ♥7 ♥8", but not in "2: spades 3: spades".
    """
    suit_count = 0
    for word in WORD.finditer(phrase):
        for kind, _ in vocabulary.meanings_of(word[0]):
            if kind in _RANK_KINDS:
                suit_may_lead = phrase[0].isspace() and not phrase.startswith(":", word.end())
                return not suit_count or (suit_count == 1 and suit_may_lead)
            suit_count += kind is Kind.SUIT
    return False
