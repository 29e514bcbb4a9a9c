import pytest

from game.engine import parse_cards
from game.engine.notation.typed import Problem, TypedError, read_cards, read_hand
from game.engine.notation.typed.words import TABLES, Kind
from game.engine.refusals import Reason, RefusedError
from game.engine.scoring import settlements
from tests.helpers import cases

SPELLINGS = [
    "7h 8h 10h qs",
    "7H8HTHQS",
    "7h8h10hQs",
    "7♥ 8♥ 10♥ Q♠",
    "♥7 ♥8 ♥10 ♠Q",
    "♥7♥8♥10♠Q",
    "7 h, 8 h, 10 h, q s",
    "seven of hearts, EIGHT OF HEARTS; Ten of Hearts and the queen of spades.",
    "7 of hearts 8 hearts 10 heart queen spades",
]
PASTED = {
    "a phone's emoji keyboard": "7♥\ufe0f 8❤\ufe0f 🔟♥\ufe0f Q♠\ufe0f ",
    "keycap emoji": "7\ufe0f\u20e3♥\ufe0f 8\ufe0f\u20e3♥\ufe0f 10♥ Q♠",
    "a phone's punctuation": "“7h”, \u20188h\u2019 — 10h… Qs. ",
    "a chat, with direction marks": "\u200e7h\xa08h\u202f10h\u200b qs\u202c",
    "a Japanese keyboard": "\uff17\uff28\u3001\uff18h\u3000\uff11\uff10h\uff0c\uff31\uff33",
    "Notepad": "\ufeff7H\r\n8H\r\n10H\r\nQS\r\n",
    "a spreadsheet's row": "7H\t8H\t\t10H\tQS\r\n",
    "a spreadsheet's two columns": "7\thearts\r\n8\thearts\r\n10\thearts\r\nQ\tspades\r\n",
    "a CSV file": '"7H";"8H";"10H";"QS";;',
    "a list": "• 7h\n• 8h\n- 10h\n- qs",
    "card pictures": "🂷🂸🂺🂭",
}


@pytest.mark.parametrize("text", [*SPELLINGS, *PASTED.values()], ids=[*SPELLINGS, *PASTED])
def test_cards_are_read_as_people_write_them(text):
    assert read_cards(text) == parse_cards("7H 8H TH QS")


@pytest.mark.parametrize("case", cases("typed-hands"), ids=lambda case: case["kind"])
@pytest.mark.parametrize("language", TABLES)
def test_typed_hands_score_as_they_did_at_the_real_table(case, language):
    knocker = read_hand(case["knocker"], language)
    defender = read_cards(case["defender"], language)
    [result] = settlements(knocker.cards, defender, melds=knocker.melds)
    assert (result.outcome, abs(result.points)) == (case["outcome"], case["points"])


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Hand 5: A♣ 2♣", "AC 2C"),
        ("Jack's hand: 7 8 9 hearts", "7H 8H 9H"),
        ("Player C - 7h - 8h", "7H 8H"),
        ("Tuesday, hand 2\r\n3 4 5 clubs", "3C 4C 5C"),
        ("Melds: 789h, Deadwood: 2s", "7H 8H 9H 2S"),
        ("Run: 789h\nLeft over: 2s", "7H 8H 9H 2S"),
        ("7, 8 and 9 of hearts", "7H 8H 9H"),
        ("A-2-3♠ 4-6-8♦", "AS 2S 3S 4D 6D 8D"),
        ("7 8 9♥ 910Jc jqks", "7H 8H 9H 9C TC JC JS QS KS"),
        ("2, Q of diamonds", "2D QD"),
        ("Hearts: 7, 8, 9 Spades: K", "7H 8H 9H KS"),
        ("Spades\nA 4\nHearts\nK", "AS 4S KH"),
        ("♠ A K 3 ♥ — ♦ Q 10 ♣ 5", "AS KS 3S QD TD 5C"),
        ("♠AK3\n♥-\n♦QT\n♣-", "AS KS 3S QD TD"),
        ("♠ K Q\n♥\n♦ 2 3", "KS QS 2D 3D"),
        ("1. 789h\n2. 3 4 5 clubs", "7H 8H 9H 3C 4C 5C"),
        ("♠ 7 10s", "7S TS"),
        ("SAK3 HT9", "AS KS 3S TH 9H"),
        ("spades 2 4 6, 7 8 9 of hearts", "2S 4S 6S 7H 8H 9H"),
        ("♥ 7 ♥ 8 9 ♠", "7H 8H 9S"),
        ("all four aces and 7h", "AC AD AH AS 7H"),
        ("4 7's", "7C 7D 7H 7S"),
        ("Q♦♠♣ K♥", "QD QS QC KH"),
        ("queens of clubs, hearts and spades", "QC QH QS"),
        ("sevenofhearts kingspades", "7H KS"),
        ("", ""),
    ],
)
def test_labels_shared_suits_and_sets_are_read(text, cards):
    assert read_cards(text) == parse_cards(cards)


@pytest.mark.parametrize(
    ("text", "problem", "words"),
    [
        ("7h joker", Problem.NOT_A_CARD, "joker"),
        ("7h 11h", Problem.NOT_A_CARD, "11h"),
        ("7h 1h", Problem.NOT_A_CARD, "1h"),
        ("7h8h9x", Problem.NOT_A_CARD, "9x"),
        ("7h 9x - 8h", Problem.NOT_A_CARD, "9x"),
        ("Hand 5 A♣", Problem.NOT_A_CARD, "Hand"),
        ("Hand 5:", Problem.NOT_A_CARD, "Hand"),
        ("7 8 9 haerts\n2 3 4 clubs", Problem.NOT_A_CARD, "haerts"),
        ("7h hat", Problem.NOT_A_CARD, "hat"),
        ("Ask 2 3 clubs", Problem.NOT_A_CARD, "Ask"),
        ("My hearts: 7 8 9 ♠", Problem.NOT_A_CARD, "My"),
        ("x" * 100, Problem.NOT_A_CARD, "x" * 40 + "…"),
        ("three kings", Problem.NO_SUIT, "three kings"),
        ("7h kings", Problem.NO_SUIT, "kings"),
        ("7 8 9", Problem.NO_SUIT, "7 8 9"),
        ("5h 6h 7 9c", Problem.NO_SUIT, "7"),
        ("7 ♥8 ♥9", Problem.NO_SUIT, "7"),
        ("KKK 789h", Problem.NO_SUIT, "KKK"),
        ("K Q, 7 8 9 hearts", Problem.NO_SUIT, "K Q"),
        ("♥ 7 8 9, K Q", Problem.NO_SUIT, "K Q"),
        ("K Q\n7 8 9 hearts", Problem.NO_SUIT, "K Q"),
        ("K K 2 of hearts", Problem.NO_SUIT, "K K 2"),
        ("four 7s", Problem.NO_SUIT, "four"),
        ("7h spades", Problem.NO_RANK, "spades"),
        ("♠: A♥", Problem.NO_RANK, "♠"),
        ("♥ 7 8 9 ♠", Problem.AMBIGUOUS, "♥ 7 8 9 ♠"),
        ("hearts 7c 8s 9", Problem.AMBIGUOUS, "hearts 7c 8s"),
        ("♠ K Q ♥ -", Problem.AMBIGUOUS, "♠ K Q ♥"),
        ("7-9♥", Problem.AMBIGUOUS, "7-9♥"),
        ("a king of spades", Problem.AMBIGUOUS, "a king of spades"),
        ("four kings of spades", Problem.AMBIGUOUS, "four kings of spades"),
        ("(7h 8h 10h) 2s", Problem.NOT_A_MELD, "(7h 8h 10h)"),
        ("(7h 8h 10h) (2s 3d ac)", Problem.NOT_A_MELD, "(7h 8h 10h)"),
        ("7h " + " " * 998, Problem.TOO_LONG, ""),
    ],
    ids=lambda value: str(value)[:25],
)
def test_what_cannot_be_read_is_named(text, problem, words):
    with pytest.raises(TypedError) as caught:
        read_hand(text)
    assert (caught.value.problem, caught.value.words) == (problem, words)


def test_a_repeated_card_is_named():
    with pytest.raises(RefusedError, match="The 7 of hearts is there twice") as caught:
        read_cards("7h 8h seven of hearts")
    assert caught.value.refusal.reason is Reason.REPEATED


@pytest.mark.parametrize(
    ("text", "melds"),
    [
        ("(7 8 9) hearts {four kings} 2s", ["7H 8H 9H", "KC KD KH KS"]),
        ("[[7h, 8h, 9h], [2s, 3d, ac]]", ["7H 8H 9H"]),
        ("Hand (mine): (789h) 2s", ["7H 8H 9H"]),
        ("[7h] [8h] [9h]", []),
        ("[3C, 4C, 5C, 9H, TH, JH, QD, QS, QC, 2D] KS", []),
    ],
)
def test_brackets_mark_melds_but_may_hold_the_deadwood_or_the_whole_hand(text, melds):
    assert read_hand(text).melds == tuple(map(parse_cards, melds))


@pytest.mark.parametrize(
    ("language", "text", "cards"),
    [
        ("es", "As de picas, 7, 8 y 9 de corazones, el rey de TREBOLES", "AS 7H 8H 9H KC"),
        ("es", "Mano 2: AP 7C 10T QD, cuatro reyes", "AS 7H TC QD KC KD KH KS"),
        ("fr", "l\u2019as de pique, Dame de Cœur et le 7 de trefle", "AS QH 7C"),
        ("fr", "R♠ D♥ V♦ 7♣", "KS QH JD 7C"),
        ("fr", "RP DC VK 7T", "KS QH JD 7C"),
        ("fr", "quatre as, trois quatre cinq de coeur", "AC AD AH AS 3H 4H 5H"),
        ("fr", "Rs Dh", "KS QH"),
        ("de", "Pik-Ass, Herz Dame, Karobube, Treff 7", "AS QH JD 7C"),
        ("de", "Kreuz: B D K\nKaro: 7 8 9", "JC QC KC 7D 8D 9D"),
        ("de", "vier Könige und ♥D", "KC KD KH KS QH"),
        ("de", "vier Buben", "JC JD JH JS"),
        ("de", "den Herz-Buben, die Pik\u00a07 und das Karo-Ass", "JH 7S AD"),
        ("de", "Herz 7 8 9, vier Könige, Pik-10", "7H 8H 9H KC KD KH KS TS"),
        ("de", "7D 8D AS TC", "7D 8D AS TC"),
        ("fr", "AS KD 7C TH", "AS KD 7C TH"),
    ],
)
def test_each_language_has_its_own_words_and_the_english_letters(language, text, cards):
    assert read_cards(text, language) == parse_cards(cards)


@pytest.mark.parametrize(
    ("language", "text"), [("es", "8♠ 7C 9D"), ("fr", "7C 8♠"), ("fr", "7C Dh")]
)
def test_a_letter_that_could_be_either_of_two_suits_is_refused(language, text):
    with pytest.raises(TypedError) as caught:
        read_cards(text, language)
    assert (caught.value.problem, caught.value.words) == (Problem.AMBIGUOUS, "7C")


@pytest.mark.parametrize("text", ["valet dame roi à pique", "7 à 9 de cœur"])
def test_the_french_for_to_is_not_an_ace(text):
    with pytest.raises(TypedError) as caught:
        read_cards(text, "fr")
    assert (caught.value.problem, caught.value.words) == (Problem.NOT_A_CARD, "à")


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_each_table_has_every_rank_and_suit(table):
    sizes = [len(table[kind].split(",")) for kind in (Kind.RANK, Kind.RANKS, Kind.SUIT)]
    assert sizes == [13, 13, 4]
