"""The one sentence that says why a move is better. It follows "Discard the 9 of clubs."."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from game.coach.advice import Comparison
from game.coach.cases import Why
from game.coach.facts import points_needed
from game.engine.melds import deadwood_after_taking
from game.engine.moves import TAKE
from game.web.common.cards import the_card, the_cards, the_rank, the_subject, your_combination
from game.web.common.text import Text

_SENTENCES: dict[Why, Text] = {
    Why.ONLY_MOVE: _("No other move is allowed."),
    Why.LAST_TURN: _("This is the last turn, so any discard ends the hand."),
    Why.NONE_IN_VIEW: _("The main reason does not show in the cards."),
    # Translators: in the coach's reasons, `card` is the card advised or on offer, and `other` the
    # card that it is compared with, as "the 9" or "the 9 of hearts". Both are in the form of an
    # object; `Card` and `Other` begin a sentence as its subject. `instead` is the other move's
    # figure for `n`. A combination is two cards that are one short of a meld.
    Why.LIKELIER_GIN: _("Played this way, the hand ends in your gin %(n)s%% of the time."),
    Why.TAKE_FOR_GIN: _("That gives you gin."),
    Why.TAKE_TO_KNOCK: _("You can then knock with %(n)s."),
    Why.TAKE_TO_MELD: _(
        "That card goes into a meld, and your deadwood can fall from %(instead)s to %(n)s."
    ),
    Why.TAKE_FIRST_UPCARD: _("It makes a combination, and for the first upcard that is enough."),
    Why.TAKE_LOW_CARD: _(
        "You can then throw %(thrown)s, and cut your deadwood from %(instead)s to %(n)s."
    ),
    Why.NO_MELD: _("%(Card)s would not go into a meld."),
    Why.ONLY_A_COMBINATION: _("%(Card)s would make only a combination, not a meld."),
    Why.MELD_AT_A_PRICE: _("%(Card)s would meld only by taking a card from another meld."),
    Why.SMALL_GAIN: _("%(Card)s would meld, but lower your deadwood by only %(n)s."),
    Why.NO_GAIN: _("%(Card)s would meld, but not lower your deadwood."),
    Why.LONE: _("It is in no combination, and counts %(n)s against you."),
    Why.LONE_UNLIKE_THE_HIGHER: _("It is in no combination, unlike each higher loose card."),
    Why.LONE_WITH_A_WAY: _(
        "It is in no combination, and you keep %(combination)s, your best way to a knock."
    ),
    Why.BOTH_LONE: _("Neither is in a live combination."),
    Why.DEAD: _("Its combination is dead, since no unseen card would complete it."),
    Why.COUNTS_MORE: _(
        "%(Card)s counts more, so you are left with %(n)s deadwood instead of %(instead)s."
    ),
    Why.IN_A_MELD: _(
        "%(Other)s belongs in a meld, which leaves you %(n)s deadwood instead of %(instead)s."
    ),
    Why.BREAKS: _("Throwing %(other)s would split %(combination)s."),
    Why.BREAKS_FOR_A_LONE_CARD: _(
        "Throwing %(other)s would split %(combination)s, and %(card)s is in no live combination."
    ),
    Why.BREAKS_THE_WAY: _(
        "Throwing %(other)s would split %(combination)s, your best way to a knock."
    ),
    Why.SERVES_TWICE: _("%(Other)s serves twice: it is in more than one combination."),
    Why.MELDS_MORE_POINTS: _(
        "Throwing %(other)s would split %(combination)s, and leave less deadwood that could meld."
    ),
    Why.MORE_MELD_CARDS: ngettext_lazy(
        "Then %(n)s unseen card would go into a meld, instead of %(instead)s.",
        "Then %(n)s unseen cards would go into a meld, instead of %(instead)s.",
        "n",
    ),
    Why.MORE_KNOCK_CARDS: ngettext_lazy(
        "Then %(n)s unseen card would let you knock, instead of %(instead)s.",
        "Then %(n)s unseen cards would let you knock, instead of %(instead)s.",
        "n",
    ),
    Why.MORE_GIN_CARDS: ngettext_lazy(
        "Then %(n)s unseen card would give you gin, instead of %(instead)s.",
        "Then %(n)s unseen cards would give you gin, instead of %(instead)s.",
        "n",
    ),
    Why.FEEDS: _("Your opponent took %(cards)s, and may well want %(other)s."),
    Why.SAFE: _("%(Card)s is safe: your opponent cannot hold the cards for a meld."),
    Why.SAFER: ngettext_lazy(
        "Your opponent has only %(n)s way to meld %(card)s, but %(instead)s to meld %(other)s.",
        "Your opponent has only %(n)s ways to meld %(card)s, but %(instead)s to meld %(other)s.",
        "n",
    ),
    Why.UNWANTED: _("Your opponent threw %(cards)s, and so is less likely to want %(card)s."),
    Why.NO_KNOCK: _("Throwing %(other)s leaves %(instead)s, and then you could not knock."),
    Why.GIN: _("That earns a bonus of %(n)s, and cannot be undercut."),
    Why.LOWER_KNOCK: _("The other knock would leave you with %(instead)s."),
    Why.FEWER_LAYOFFS: _("That leaves your opponent fewer cards to lay off."),
    Why.LAST_CHANCE: _("This is your last turn, and so your last chance to knock."),
    Why.ENOUGH_TO_WIN: _("You need only %(n)s more to win the game."),
    Why.SURE_KNOCK: _("An undercut is very unlikely."),
    Why.SAFE_KNOCK: _("The risk of an undercut is only %(n)s%%."),
    Why.RISKY_KNOCK: _("The risk of an undercut is %(n)s%%, but it is worth taking."),
    Why.UNDERCUT_RISK: _("A knock would be undercut %(n)s%% of the time."),
    Why.BETTER_DEAD: _(
        "A knock would be undercut %(n)s%% of the time, and a dead hand is no loss."
    ),
    Why.GIN_CARDS: ngettext_lazy(
        "There is %(n)s unseen card that would give you gin.",
        "There are %(n)s unseen cards that would give you gin.",
        "n",
    ),
    Why.UNDERCUT_LATER: _("If you wait, you undercut your opponent %(n)s%% of the time."),
}
_NAME_THEIR_CARDS = Why.FEEDS, Why.UNWANTED
_GIN_WITH_NO_BONUS = _("That wins the hand, since gin cannot be undercut.")
_ENOUGH_IN_HOLLYWOOD = _("You need only %(n)s more to win the first open game.")
_BOTH_PASSED = _("You both passed, so the stock is the only choice.")


def reason_for(comparison: Comparison) -> str:
    """This is empty where either move will do, and the cards show no reason."""
    if comparison.case.why is Why.NONE_IN_VIEW and comparison.is_close:
        return ""
    why, public = comparison.case.why, comparison.position.public
    sentence = _SENTENCES[why]
    if why is Why.GIN and not comparison.better.bonus:
        sentence = _GIN_WITH_NO_BONUS
    elif why is Why.ENOUGH_TO_WIN and public.rules.columns > 1:
        sentence = _ENOUGH_IN_HOLLYWOOD
    elif why is Why.ONLY_MOVE and public.both_passed:
        sentence = _BOTH_PASSED
    n, instead = _numbers(comparison)
    return sentence % {"n": n, "instead": instead, **_names(comparison)}


def _numbers(comparison: Comparison) -> tuple[int, int]:
    """The figure that the reason speaks of, for each move."""
    better, other, (why, cards, _groups) = comparison.better, comparison.other, comparison.case
    if why is Why.SMALL_GAIN:
        top = comparison.position.public.pile[-1]
        return better.deadwood - deadwood_after_taking(better.kept, top), 0
    if why is Why.MORE_MELD_CARDS:
        return len(cards), len(other.meld_cards)
    if why in (Why.MORE_KNOCK_CARDS, Why.MORE_GIN_CARDS):
        return len(cards), len(other.gin_cards if why is Why.MORE_GIN_CARDS else other.knock_cards)
    if why is Why.SAFER:
        return len(better.ways_to_use), len(other.ways_to_use)
    risk = (better if better.knocks else other).is_undercut
    single = {
        Why.GIN: better.bonus,
        Why.ENOUGH_TO_WIN: points_needed(comparison.position),
        Why.LIKELIER_GIN: better.goes_gin,
        Why.UNDERCUT_LATER: better.undercuts,
        Why.GIN_CARDS: len(cards),
        Why.LONE: better.thrown.points if better.thrown else 0,
        **dict.fromkeys(
            (Why.SAFE_KNOCK, Why.RISKY_KNOCK, Why.UNDERCUT_RISK, Why.BETTER_DEAD), risk
        ),
    }
    return single.get(why, better.deadwood), other.deadwood


def _names(comparison: Comparison) -> dict[str, str]:
    better, other, cards = comparison.better, comparison.other, comparison.case.cards
    names = {"cards": the_cards(cards), "thrown": the_card(better.thrown) if better.thrown else ""}
    for first in comparison.case.combinations[:1]:
        names["combination"] = your_combination(first.cards) if len(first.cards) == 2 else ""
    if TAKE in (better.move, other.move):
        return names | {"Card": the_subject(comparison.position.public.pile[-1])}
    if (card := better.thrown) and (kept := other.thrown):
        named = cards if comparison.case.why in _NAME_THEIR_CARDS else ()
        ranks = [each.rank for each in (card, kept, *named)]
        for name, each in (("card", card), ("other", kept)):
            # The instruction has named both discards in full, so a rank may now be enough.
            is_short = ranks.count(each.rank) == 1 and not better.knocks
            names[name] = the_rank(each) if is_short else the_card(each)
            names[name.title()] = the_rank(each, is_subject=True) if is_short else the_subject(each)
    return names
