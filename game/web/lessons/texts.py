"""Each lesson's name and summary, and the sentences that explain each principle."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from game.coach.lessons import FIRST_HAND
from game.opponent.principles.names import Principle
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

# A principle's lesson shows one of its sentences above each exercise, so each must make sense
# alone. The principle's own page joins all three into a paragraph.
IDEAS = {
    Principle.MAKE_MELDS: (
        _("Cards in a meld count nothing against you, so take a discard that makes one."),
        _("When a discard makes no meld, a card from the stock is usually better."),
        _("Check every discard against your hand, since one new meld can halve your deadwood."),
    ),
    Principle.SHED_HIGH_CARDS: (
        _("A loose king counts 10 against you, and a loose 2 only 2."),
        _("Of the loose cards that have no partner, discard the highest."),
        _("Shed high cards to bring a knock nearer, and to lose less if the computer knocks."),
    ),
    Principle.KEEP_LIVE_CARDS: (
        _("Two cards that need only a third are worth keeping, even if they are high."),
        _("A card that can join a meld in more than one way is well worth keeping."),
        _("Wait only for live cards: one that is buried in the pile never comes back."),
    ),
    Principle.TAKE_ONLY_MELDS: (
        _("A discard that gives you only a pair is tempting, but it costs you a draw."),
        _("Take a discard when it completes a meld, or adds to one."),
        _(
            "The first upcard is the exception: it is usually worth taking if it makes a "
            "combination. After that, wait for a meld."
        ),
    ),
    Principle.DONT_FEED: (
        _("When the computer takes a card, it is probably collecting cards like it."),
        _("Hold on to the rank that the computer took, and to its neighbours in the same suit."),
        _("Keeping back a card that the computer wants is often worth a few points of deadwood."),
    ),
    Principle.THROW_SAFE_CARDS: (
        _("A card is safe to discard when the cards that it would meld with are gone."),
        _("Before you throw a card, look in the pile for its rank and for its neighbours."),
        _("Your own cards can make a discard safe, since the computer cannot have them."),
    ),
    Principle.KNOCK_EARLY: (
        _("Knock early if you can: in the first few turns, the computer has a lot of deadwood."),
        _("An early knock is rarely undercut, and it scores well."),
        _("Every turn that you wait to knock lets the computer lower its deadwood."),
    ),
    Principle.WAIT_FOR_UNDERCUT: (
        _("Late in a hand the computer has little deadwood too, so a knock may be undercut."),
        _("The fuller the stock, the earlier it is in the hand, and the safer a knock."),
        _("If you play on instead of knocking, you may undercut the computer, or go gin."),
    ),
    Principle.GO_FOR_GIN: (
        _("Gin is a knock with no deadwood at all, and it earns 25 extra points."),
        _("Do not wait for gin if you are still far from it."),
        _("When several live cards would give you gin, it often pays to play on."),
    ),
    Principle.PLAY_TO_THE_SCORE: (
        _("When a few points will win you the game, a bonus is no use to you."),
        _("At the start of a game every point counts, so it can pay to play on for gin."),
        _("Look at the score before you decide whether to knock."),
    ),
}
