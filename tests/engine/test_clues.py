from game.engine import parse_cards
from game.engine.cards import parse_card
from game.engine.moves import Seat
from game.engine.state import deal
from tests.helpers import after, stacked_deck

DECK = stacked_deck("3C 4C 5C 8D 8H 8S JH QH KD 7S", "AC AD 2H 4D 6S 6D 9C TS QC 2S", "KH 5S 9H 2D")
MOVES = "pass, pass, draw, discard KD, take, discard TS, draw, discard 7S, draw, discard KD"


def test_the_clues_are_what_a_seat_took_left_and_threw():
    clues = after(deal(DECK, Seat.NORTH), MOVES).public.clues_about(Seat.NORTH)
    assert clues.declined == parse_cards("KH 7S")
    assert clues.discards == (parse_card("TS"), parse_card("KD"))
    assert clues.threw_without_drawing == parse_cards("TS")
    assert (len(clues.holds), len(clues.took_last_turn)) == (0, 0)


def test_a_card_that_was_taken_is_held_until_it_is_thrown():
    state = after(deal(DECK, Seat.NORTH), "pass, take, discard TS, draw")
    clues = state.public.clues_about(Seat.NORTH)
    assert clues.holds == clues.took_last_turn == parse_cards("KH")
