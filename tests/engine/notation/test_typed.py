import pytest

from game.engine import parse_cards
from game.engine.cards import DECK, Cards
from game.engine.notation.typed import Problem, Reader, UnreadableCardsError, read_cards, read_hand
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


@pytest.mark.parametrize("case", cases("typed-hands-in-four-languages"), ids=lambda c: c["kind"])
def test_hands_in_each_language_score_as_they_did_or_have_two_readings(case):
    if case["knocker"].startswith(("a 2, 3", "5 6 7 a")):
        with pytest.raises(UnreadableCardsError, match="AMBIGUOUS"):
            read_hand(case["knocker"], case["language"])
        return
    knocker, defender = (read_cards(case[box], case["language"]) for box in ("knocker", "defender"))
    [result] = settlements(knocker, defender)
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
        ("7h 12h", Problem.NOT_A_CARD, "12h"),
        ("7h ♠13", Problem.NOT_A_CARD, "♠13"),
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
        ("three 7s", Problem.NO_SUIT, "three 7s"),
        ("4 7s", Problem.NO_SUIT, "4"),
        ("a set of 7s", Problem.NO_SUIT, "7s"),
        ("set of kings\n7 8 9 hearts", Problem.NO_SUIT, "kings"),
        ("three kings ♠♥♦♣", Problem.NO_SUIT, "three kings"),
        ("K Q run 7 8 9 hearts", Problem.NO_SUIT, "K Q"),
        ("7h to 9s", Problem.NOT_A_RUN, "7h to 9s"),
        ("queen to ace of spades", Problem.NOT_A_RUN, "queen to ace of spades"),
        ("7h to", Problem.NOT_A_CARD, "to"),
        ("7h" * 41, Problem.TOO_MANY, ""),
        ("7h spades", Problem.NO_RANK, "spades"),
        ("♠: A♥", Problem.NO_RANK, "♠"),
        ("♥ 7 8 9 ♠", Problem.AMBIGUOUS, "♥ 7 8 9 ♠"),
        ("hearts 7c 8s 9", Problem.AMBIGUOUS, "hearts 7c 8s"),
        ("♠ K Q ♥ -", Problem.AMBIGUOUS, "♠ K Q ♥"),
        ("7-9♥", Problem.AMBIGUOUS, "7-9♥"),
        ("a 7 of spades", Problem.AMBIGUOUS, "a 7 of spades"),
        ("one king of spades", Problem.AMBIGUOUS, "one king of spades"),
        ("♥ 2 a 4", Problem.AMBIGUOUS, "2 a 4"),
        ("four kings of spades", Problem.AMBIGUOUS, "four kings of spades"),
        ("(7h 8h 10h) 2s", Problem.NOT_A_MELD, "(7h 8h 10h)"),
        ("(7h 8h 10h) (2s 3d ac)", Problem.NOT_A_MELD, "(7h 8h 10h)"),
        ("7h " + " " * 998, Problem.TOO_LONG, ""),
    ],
    ids=lambda value: str(value)[:25],
)
def test_what_cannot_be_read_is_named(text, problem, words):
    with pytest.raises(UnreadableCardsError) as caught:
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
        ("de", "Ablage: keine Karten.", ""),
        ("es", "Ninguna", ""),
        ("fr", "Défausse :", ""),
        ("fr", "N/A", ""),
        ("de", "vier Sieben, Herz Bube", "7C 7D 7H 7S JH"),
        ("de", "Herz vier sieben", "4H 7H"),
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
    with pytest.raises(UnreadableCardsError) as caught:
        read_cards(text, language)
    assert (caught.value.problem, caught.value.words) == (Problem.AMBIGUOUS, "7C")


@pytest.mark.parametrize(
    ("language", "beside", "card"),
    [
        ("es", "7S 8H", "7C"),
        ("es", "AP 7T", "7H"),
        ("fr", "roi de pique", "7H"),
        ("fr", "JS", "7C"),
    ],
)
def test_the_letters_of_the_other_boxes_settle_it(language, beside, card):
    assert read_cards("7c", Reader(language, ["2♠", beside])) == parse_cards(card)


KINDS = {
    "a run given by its ends": [
        ("en", "7 to 9 of hearts", "7H 8H 9H"),
        ("en", "from the 10 of spades through the queen of spades", "TS JS QS"),
        ("en", "♥7 to ♥9, king to jack of clubs", "7H 8H 9H JC QC KC"),
        ("en", "Hearts: 2 to 4, 9, K", "2H 3H 4H 9H KH"),
        ("es", "Corazones: 2 a 4", "2H 3H 4H"),
        ("es", "2♥ a 4♥, ♠5 a ♠7", "2H 3H 4H 5S 6S 7S"),
        ("es", "3 ♥ a a ♥", "AH 2H 3H"),
        ("es", "K♠, del as al 3 de picas", "KS AS 2S 3S"),
        ("es", "de 10 a Q de tréboles", "TC JC QC"),
        ("fr", "7 à 9 de cœur, de l'as au 3 à pique", "7H 8H 9H AS 2S 3S"),
        ("de", "Herz 7 bis Herz 9, Pik von Zehn bis zur Dame", "7H 8H 9H TS JS QS"),
    ],
    "a small word": [
        ("en", "a 5-6-7 of spades", "5S 6S 7S"),
        ("en", "a 5, 6, 7 of spades and a 2 of clubs", "5S 6S 7S 2C"),
        ("en", "A king of spades, a four of clubs, a 7h", "KS 4C 7H"),
        ("en", "hearts: a 7, a 9 and a king", "7H 9H KH"),
        ("en", "a 5, a 6 and a 7 of spades", "5S 6S 7S"),
        ("en", "A run of 5 6 7 in spades", "5S 6S 7S"),
        ("fr", "valet dame roi à pique", "JS QS KS"),
        ("fr", "2 à cœur 5 à cœur 9 à cœur", "2H 5H 9H"),
    ],
    "an ace after all": [
        ("en", "a 2 3 of spades, A 5 6 7 of hearts, a clubs", "AS 2S 3S AH 5H 6H 7H AC"),
        ("en", "♠ a k 3 ♥ q k a", "AS KS 3S QH KH AH"),
        ("es", "Corazones: 2, a, 4 Picas: 2 A 4", "2H AH 4H 2S AS 4S"),
        ("es", "♠ a k 3 ♥ a q", "AS KS 3S AH QH"),
        ("fr", "3 2 A pique, a coeur", "AS 2S 3S AH"),
    ],
    "an ace written as 1": [
        ("en", "123s 1h ♦1 10c", "AS 2S 3S AH AD TC"),
        ("fr", "1. 1 2 3 de pique\n2. 1 de cœur", "AS 2S 3S AH"),
    ],
    "four of a rank": [
        ("en", "7h four 9s 2c", "7H 9C 9D 9H 9S 2C"),
        ("en", "FOUR KS, four 10s", "KC KD KH KS TC TD TH TS"),
        ("en", "four of a kind: jacks, quad 2s", "JC JD JH JS 2C 2D 2H 2S"),
        ("en", "4x9, 4 Q's", "9C 9D 9H 9S QC QD QH QS"),
        ("es", "los cuatro 8 y un póker de ases", "8C 8D 8H 8S AC AD AH AS"),
        ("fr", "Carré de rois\ncarré d\u2019as", "KC KD KH KS AC AD AH AS"),
        ("fr", "4 huit, quatre 9", "8C 8D 8H 8S 9C 9D 9H 9S"),
        ("de", "♥2 vier 7er 4 Zehner", "2H 7C 7D 7H 7S TC TD TH TS"),
    ],
    "a meld called by its name": [
        ("en", "7h 7d 7c set 2s 3s 4s run", "7H 7D 7C 2S 3S 4S"),
        ("en", "set of 7s 7h 7d", "7S 7H 7D"),
        ("en", "three kings (♠♥♦), three 7s: clubs, hearts and spades", "KS KH KD 7C 7H 7S"),
        ("en", "three of a kind: 7h 7d 7c", "7H 7D 7C"),
        ("es", "trío de reyes de picas, corazones y tréboles", "KS KH KC"),
        ("es", "trío de 7 (♠ ♥ ♦)", "7S 7H 7D"),
        ("es", "escalera de picas del 5 al 7", "5S 6S 7S"),
        ("fr", "carré 8♣ 8♦ 8♥ 8♠, suite à pique 2 3 4", "8C 8D 8H 8S 2S 3S 4S"),
        ("fr", "8♣ 8♦ 8♥ 8♠ carré, 2 de pique", "8C 8D 8H 8S 2S"),
        ("fr", "brelan de 7 pique cœur trèfle", "7S 7H 7C"),
        ("de", "Vierling Damen, Folge Herz 7 8 9", "QC QD QH QS 7H 8H 9H"),
    ],
    "another name for a rank": [
        ("de", "Herz-Zehner, Pik 7er, Kreuz Vierer Fünfer Sechser", "TH 7S 4C 5C 6C"),
        ("es", "valet de picas", "JS"),
    ],
    "a colon inside a card": [
        ("en", "2:spades 3:spades", "2S 3S"),
        ("en", "jack: hearts queen: hearts\nK: ♠ ♥ ♦", "JH QH KS KH KD"),
        ("en", "KH: QH: JH", "KH QH JH"),
    ],
    "a label that could be cards": [
        ("en", "Jack: 7h 8h 9h", "7H 8H 9H"),
        ("en", "Jack: ♥7 ♥8\nKing:\n2 3 4 of clubs", "7H 8H 2C 3C 4C"),
        ("en", "Jack Smith: 7h\nJack \u2013 8h\nJD: 9h", "7H 8H 9H"),
        ("en", "Kings: Kh Kd Ks\n7s: 7h 7d 7c", "KH KD KS 7H 7D 7C"),
        ("en", "Set 1\n7h 7d 7c\nRun 2: 3 4 5 clubs\nMeld 3 - 9s", "7H 7D 7C 3C 4C 5C 9S"),
        ("fr", "Papa : 7♥ 8♥", "7H 8H"),
        ("de", "König: Herz 7 8 9", "7H 8H 9H"),
    ],
}


@pytest.mark.parametrize(
    ("language", "text", "cards"),
    [
        pytest.param(*example, id=f"{kind}: {example[1][:20]}")
        for kind, examples in KINDS.items()
        for example in examples
    ],
)
def test_ordinary_ways_to_name_cards_are_read(language, text, cards):
    assert read_cards(text, language) == parse_cards(cards)


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("fr", "5 6 7 a pique", "7 a pique"),
        ("fr", "5 6 7 A PIQUE", "7 A PIQUE"),
        ("es", "picas: 2 a 3", "2 a 3"),
        ("es", "picas: 9 a j", "9 a j"),
        ("es", "picas: 2 5 a 9", "5 a 9"),
    ],
)
def test_an_a_that_may_be_an_ace_or_a_preposition_is_refused(language, text, words):
    with pytest.raises(UnreadableCardsError) as caught:
        read_cards(text, language)
    assert (caught.value.problem, caught.value.words) == (Problem.AMBIGUOUS, words)


@pytest.mark.parametrize("text", ["9♥-Q♥", "9-Q♥", "♥9 \u2013 ♥Q", "Q♥..9♥", "hearts-9-Q", "9♥-Q"])
def test_a_dash_is_read_in_the_way_that_makes_a_hand(text):
    def read(others):
        return read_cards(text, also_held=Cards.of(DECK[:others]))

    assert read(6) == parse_cards("9H TH JH QH")
    if text != "9♥-Q":
        assert read(8) == parse_cards("9H QH")


@pytest.mark.parametrize(
    ("text", "words"),
    [("9♥-J♥, 23456789♣", "9♥-J♥"), ("a 5 6 7 of spades, 2345678♣", "a")],
)
def test_two_readings_that_both_make_a_hand_are_refused(text, words):
    with pytest.raises(UnreadableCardsError) as caught:
        read_cards(text)
    assert (caught.value.problem, caught.value.words) == (Problem.AMBIGUOUS, words)


@pytest.mark.parametrize("text", ["2♠-4♠-9♠", "2-4-9♠", "♠-2 ♠-4 ♠-9", "- 2s\n- 4s\n- 9s"])
def test_a_row_of_dashes_only_separates(text):
    assert read_cards(text) == parse_cards("2S 4S 9S")


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_each_table_has_every_rank_and_suit(table):
    sizes = [len(table[kind].split(",")) for kind in (Kind.RANK, Kind.PLURAL, Kind.SUIT)]
    assert sizes == [13, 13, 4]
