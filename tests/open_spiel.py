"""OpenSpiel's gin rummy, an independent implementation to check and time our engine against."""

import pyspiel

GAME = pyspiel.load_game("gin_rummy")
UTILS = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def card_id(card):
    return UTILS.card_int(str(card).capitalize())


def card_ids(cards):
    return [card_id(card) for card in cards]
