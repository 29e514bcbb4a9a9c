"""Saved games in known positions. The visitor is the non-dealer; both sides' moves are given."""

from dataclasses import dataclass, replace
from types import SimpleNamespace

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from game.engine import Rules
from game.engine.rules import STANDARD
from game.engine.state import deal
from game.guards.idempotency import NO_FORM
from game.models import Player
from game.store import current_game
from game.store.snapshot import COMPUTER
from tests.helpers import after, stacked_deck

SCATTERED = "AC 2D 4H 6S 7C 9D JS QC KD 5H"


@dataclass(frozen=True)
class Setup:
    you: str
    computer: str = SCATTERED
    then: str = ""
    """The upcard, then the top of the stock."""
    moves: str = ""
    target: int = 0
    score: tuple[int, int] = (0, 0)
    rules: Rules = STANDARD

    def plus(self, more, **changes):
        return replace(self, moves=", ".join(filter(None, [self.moves, more])), **changes)

    @property
    def state(self):
        deck = stacked_deck(self.you, self.computer, self.then)
        rules = replace(self.rules, target=self.target)
        return after(deal(deck, COMPUTER, rules, self.score), self.moves)

    def save(self, player=None):
        """Save the game for `player`, or for a new player, and return the key of a session."""
        deck = stacked_deck(self.you, self.computer, self.then)
        today = timezone.localdate()
        saved = current_game.save_new_game(NO_FORM, player, "steady", deck, self.state, today)
        return session_of(saved.player)


def as_nth_hand(setup, number):
    """Save `number - 1` copies of the setup, and then the setup as that player's current game."""
    return after_others(setup, *[setup] * (number - 1))


def after_others(setup, *others):
    """Save the other games and then `setup`, all for one new player.

    The result can be used in place of a `Setup`: its `save()` returns the session key.
    """
    key = None
    for each in (*others, setup):
        key = each.save(key and Player.objects.get(pk=SessionStore(key)["player"]))
    return SimpleNamespace(save=lambda: key)


def session_of(player):
    session = SessionStore()
    session["player"] = player.pk
    session.create()
    return session.session_key


def down_to_the_last_draw(setup):
    stock = stacked_deck(setup.you, setup.computer, setup.then)[21:]
    return setup.plus(", ".join(["pass, pass", *(f"draw, discard {c}" for c in stock[:28])]))


OFFER = Setup("3C 4C 5C 8D 8H 8S JH QH KH TD", then="2S KS 9C 7H")
MAY_KNOCK = OFFER.plus("pass, pass, draw")
DRAW = MAY_KNOCK.plus("discard KS, draw, discard 9C")
KNOCKED = MAY_KNOCK.plus("knock KS", target=100)
LAST_DRAW = down_to_the_last_draw(OFFER)
DEAD = LAST_DRAW.plus("draw, discard TD")
MAY_GIN = replace(OFFER, then="2S TH").plus("pass, pass, draw")
GIN = MAY_GIN.plus("knock TD")
NO_MELDS = Setup("2C 4D 6H 8S TC QD KH 3S 9H JC", then="7D TS", moves="pass, pass, draw")
WIDEST_MELDS = Setup("TC TD TH TS 3D 3H 3S 3C 8H 8C", then="7D 8S", moves="pass, pass, draw")
LONG_RUN = Setup(
    "2S 3S 4S 5S 7S 8S 9S TD QH KC", then="6S", computer=SCATTERED.replace("6S", "6D"), moves="take"
)
UNDERCUT = Setup(
    "5H 6H 7H 9C 9D 9S JS QS KS 5C",
    "3H 4H 2C 2D 2S QC QD QH AC 3D",
    then="KD KC",
    moves="pass, pass, draw, knock KC",
)
MANY_LAYOFFS = Setup(
    "2H 3H 7H 8H 4S 8S 9S TC KD QC",
    "4H 5H 6H 5S 6S 7S JC JD JH KC",
    then="AD",
    moves="pass, take, knock KC",
    target=100,
    score=(40, 85),
)
MAY_BIG_GIN = Setup(
    "3C 4C 5C 8D 8H 8S JH QH KH TH",
    then="2S 6C",
    moves="pass, pass, draw",
    rules=Rules(big_gin=True),
)
BIG_GIN = MAY_BIG_GIN.plus("knock")
# House rules that add lines to a result. DOUBLED shows them all, with a doubled undercut that ends
# the game.
HOUSE = Rules(upcard_sets_limit=True, spades_double=True, hand_bonus=25, game_bonus=100)
DOUBLED = replace(UNDERCUT, then="TS KC", rules=HOUSE, target=100, score=(90, 90))
# The visitor breaks up a set and then a run, and has high deadwood when the computer knocks.
BLUNDERS = Setup(
    "3C 4C 5C 8D 8H 8S JH QH KH TD",
    "AC AD AH 2C 2D 2H 4S 5S KC QD",
    then="9S KS 6S JD 7S",
    moves="pass, pass, draw, discard 8D, draw, discard KC, draw, discard QH, draw, knock QD",
    target=100,
)

RARE_CHOICES = [MAY_BIG_GIN, MAY_GIN, OFFER.plus("pass, pass"), LAST_DRAW.plus("draw")]
