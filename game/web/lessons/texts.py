"""What each lesson is called, and the idea that it teaches. The guide uses the same words."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.coach.lessons import FIRST_HAND
from game.opponent.principles.keys import Principle
from game.web.advice.principles import PRINCIPLE_TEXTS
from game.web.common.text import Text


class LessonText(NamedTuple):
    name: Text
    summary: Text


LESSON_TEXTS = {
    FIRST_HAND: LessonText(_("Your first hand"), _("Play one hand, a step at a time.")),
    "melds": LessonText(_("Melds and deadwood"), _("See which cards go together.")),
    "lay-offs": LessonText(_("Lay-offs and the undercut"), _("See what happens after a knock.")),
    **{principle.value: LessonText(*text) for principle, text in PRINCIPLE_TEXTS.items()},
}

# A lesson gives one of these sentences with each exercise. The guide gives them as a paragraph.
IDEAS = {
    Principle.MAKE_MELDS: (
        _("Cards in a meld count nothing against you, so take a discard that makes one."),
        _("If the discard makes no meld, a card from the stock is usually better."),
        _("A single meld can cut your deadwood by more than half."),
    ),
    Principle.SHED_HIGH_CARDS: (
        _("A loose king counts 10 against you, and a loose 2 only 2."),
        _("So look for the cards that have no partner, and discard the highest."),
        _("That brings your knock nearer, and you lose less if the computer knocks first."),
    ),
    Principle.KEEP_LIVE_CARDS: (
        _("Two cards that need only a third are worth keeping, even if they are high."),
        _("A card that fits in more than one way is better still."),
        _("But the third card must be live: one that is buried in the pile never comes back."),
    ),
    Principle.TAKE_ONLY_MELDS: (
        _("A discard that gives you only a pair is tempting, but it costs you a draw."),
        _("Take it when it completes a meld, or adds to one."),
        _("Every card that you take also shows the computer what you collect."),
    ),
    Principle.DONT_FEED: (
        _("When the computer takes a card, it is probably collecting cards like it."),
        _("So hold on to that rank, and to its neighbours in the same suit."),
        _("It is often worth a few points of deadwood to keep such a card back."),
    ),
    Principle.THROW_SAFE_CARDS: (
        _("A card is safe to discard when the cards that it would meld with are gone."),
        _("Look in the pile for its rank, and for its neighbours in the same suit."),
        _("Cards in your own hand count too, since the computer cannot have them."),
    ),
    Principle.KNOCK_EARLY: (
        _("In the first few turns, the computer still has a lot of deadwood."),
        _("A knock then is rarely undercut, and it scores well."),
        _("Every turn that you wait lets the computer lower its deadwood."),
    ),
    Principle.WAIT_FOR_UNDERCUT: (
        _("Late in a hand the computer has little deadwood too, so a knock may be undercut."),
        _("The number of cards in the stock tells you how late it is."),
        _("If you play on, you may undercut the computer's knock, or go gin."),
    ),
    Principle.GO_FOR_GIN: (
        _("Gin is a knock with no deadwood at all, and it earns 25 extra points."),
        _("Do not wait for it if you are still far away."),
        _("But when several live cards would give you gin, it often pays to play on."),
    ),
    Principle.PLAY_TO_THE_SCORE: (
        _("When a few points will win you the game, a bonus is no use to you."),
        _("At the start of a game, the same cards can be worth playing for gin."),
        _("So look at the score before you decide."),
    ),
}

# These are keyed as in game/opponent/principles/worth.json.
TIPS = {
    "always-knock": _("“Knock as soon as you can.”"),
    "take-on-spec": _("“Take any discard that gives you a pair, or two cards towards a run.”"),
    "throw-highest": _("“Always throw your highest loose card.”"),
}
