"""Puts a comparison of two moves into words: what to do, why, and what the other move costs."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext

from game.coach.advice import Advice, Comparison, only_winning_matters
from game.coach.facts import breaks_a_meld
from game.coach.reasons import Why
from game.engine.cards import Card
from game.engine.moves import TAKE, Action, Move
from game.web.advice.principles import principle_name
from game.web.advice.side_by_side import (
    Exhibit,
    combination_exhibit,
    figure_name,
    figure_text,
    regrouped_gins,
)
from game.web.common.cards import the_card, the_cards, the_rank, the_subject, your_combination
from game.web.common.text import Text, decimal

# A hint shows its reason after its instruction, such as "Discard the 9 of clubs."
_REASON_SENTENCES: dict[Why, Text] = {
    Why.ONLY_MOVE: _("No other move is allowed."),
    Why.LAST_TURN: _("This is the last turn, so any discard ends the hand."),
    Why.NO_VISIBLE_REASON: _("The main reason does not show in the cards."),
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
    Why.MELD_BREAKS_ANOTHER: _("%(Card)s would meld only by taking a card from another meld."),
    Why.SMALL_GAIN: _("%(Card)s would meld, but lower your deadwood by only %(n)s."),
    Why.ISOLATED: _("It is in no combination, and counts %(n)s against you."),
    Why.HIGHEST_ISOLATED: _("It is in no combination, unlike each higher loose card."),
    Why.KEEPS_WAY_TO_KNOCK: _(
        "It is in no combination, and you keep %(combination)s, your best way to a knock."
    ),
    Why.BOTH_ISOLATED: _("Neither is in a live combination."),
    Why.DEAD_COMBINATION: _("Its combination is dead, since no unseen card would complete it."),
    Why.COUNTS_MORE: _(
        "%(Card)s counts more, so you are left with %(n)s deadwood instead of %(instead)s."
    ),
    Why.IN_A_MELD: _(
        "%(Other)s belongs in a meld, which leaves you %(n)s deadwood instead of %(instead)s."
    ),
    Why.SPLITS_COMBINATION: _("Throwing %(other)s would split %(combination)s."),
    Why.SPLITS_TO_KEEP_ISOLATED: _(
        "Throwing %(other)s would split %(combination)s, and %(card)s is in no live combination."
    ),
    Why.SPLITS_WAY_TO_KNOCK: _(
        "Throwing %(other)s would split %(combination)s, your best way to a knock."
    ),
    Why.IN_TWO_COMBINATIONS: _("%(Other)s serves twice: it is in more than one combination."),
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
    Why.BETTER_A_DEAD_HAND: _(
        "A knock would be undercut %(n)s%% of the time, and a dead hand is no loss."
    ),
    Why.GIN_CARDS: ngettext_lazy(
        "There is %(n)s unseen card that would give you gin.",
        "There are %(n)s unseen cards that would give you gin.",
        "n",
    ),
    Why.UNDERCUT_LATER: _("If you wait, you undercut your opponent %(n)s%% of the time."),
}
# The sentence for each of these reasons counts some unseen cards, which are pictured after it.
_REASONS_THAT_COUNT_DRAWS = (
    Why.MORE_MELD_CARDS,
    Why.MORE_KNOCK_CARDS,
    Why.MORE_GIN_CARDS,
    Why.GIN_CARDS,
)
# One line of a phone has room for this many small cards, or this many combinations of cards.
_MAX_CARDS_SHOWN = 8
_MAX_COMBINATIONS_SHOWN = 3


class Hint:
    """The better of two moves, the reason and the figures, as sentences with pictures of cards."""

    def __init__(self, comparison: Comparison) -> None:
        self.move = comparison.better.move
        self.principle = comparison.principle
        self.principle_name = principle_name(comparison.principle)
        self.instruction = str(_instruction(comparison))
        self.reason = _reason(comparison)
        self.figures = str(_figures(comparison))
        self.exhibits = _exhibits(comparison)
        self.card_tags = _card_tags(comparison)
        self.has_choice = comparison.case.why is not Why.ONLY_MOVE


class TableHint(Hint):
    """A hint during play: the best move or, if the player asks about another, why it is worse."""

    def __init__(self, advice: Advice, asked: Move | None = None) -> None:
        super().__init__(advice.explain(asked or advice.best))
        self.asked_card = asked.card if asked and asked != advice.best else None
        knock = advice.best_with_action(Action.KNOCK)
        self.undercut_risk_percent = advice.facts(knock).undercut_risk_percent if knock else None


def _instruction(comparison: Comparison) -> Text:
    better, other = comparison.better, comparison.other
    if better.move == TAKE:
        return _("Take %(card)s.") % {"card": the_card(comparison.position.public.pile[-1])}
    if not better.throw:
        return _("Draw from the stock.") if better.move.action is Action.DRAW else _("Pass.")
    if not better.thrown:
        return _("Go big gin.")
    values = {"card": the_card(better.thrown), "deadwood": better.deadwood}
    if better.is_gin:
        return _("Discard %(card)s and go gin.") % values
    if better.knocks:
        return _("Discard %(card)s and knock with %(deadwood)s.") % values
    if other.knocks and better.may_draw_again:
        return _("Discard %(card)s, and don't knock yet.") % values
    if other.knocks:
        return _("Discard %(card)s, and don't knock.") % values
    if other_card := _other_discard_to_name(comparison):
        values["other"] = the_card(other_card)
        if comparison.has_no_favourite:
            return _("Discard %(card)s or %(other)s.") % values
        return _("Discard %(card)s rather than %(other)s.") % values
    return _("Discard %(card)s.") % values


def _other_discard_to_name(comparison: Comparison) -> Card | None:
    is_named = not comparison.is_obvious and comparison.case.why is not Why.LAST_TURN
    both_discard = {comparison.better.move.action, comparison.other.move.action} == {Action.DISCARD}
    return comparison.other.thrown if is_named and both_discard else None


def _reason(comparison: Comparison) -> str:
    """Return why the move is better, or "" if the choice is close and the cards show no reason."""
    why, public = comparison.case.why, comparison.position.public
    if why is Why.NO_VISIBLE_REASON and comparison.is_close:
        return ""
    sentence = _REASON_SENTENCES[why]
    if why is Why.GIN and not comparison.better.gin_bonus:
        sentence = _("That wins the hand, since gin cannot be undercut.")
    elif why is Why.ENOUGH_TO_WIN and public.rules.columns > 1:
        sentence = _("You need only %(n)s more to win the first open game.")
    elif why is Why.ONLY_MOVE and public.both_passed:
        sentence = _("You both passed, so the stock is the only choice.")
    numbers = comparison.case.numbers or [comparison.better.deadwood, comparison.other.deadwood]
    return sentence % {"n": numbers[0], "instead": numbers[-1], **_card_placeholders(comparison)}


def _card_placeholders(comparison: Comparison) -> dict[str, str]:
    better, other, case = comparison.better, comparison.other, comparison.case
    names = {"cards": the_cards(case.cards)}
    if better.thrown:
        names["thrown"] = the_card(better.thrown)
    if case.combinations and len(case.combinations[0].cards) == 2:
        names["combination"] = your_combination(case.combinations[0].cards)
    if TAKE in (better.move, other.move):
        names["Card"] = the_subject(comparison.position.public.pile[-1])
    elif better.thrown and other.thrown:
        opponents_cards = case.cards if case.why in (Why.FEEDS, Why.UNWANTED) else ()
        ranks = [card.rank for card in (better.thrown, other.thrown, *opponents_cards)]
        for name, card in ("card", better.thrown), ("other", other.thrown):
            # The instruction has named both discards in full, so "the 9" is enough for a lone 9.
            is_short = ranks.count(card.rank) == 1 and not better.knocks
            names[name] = the_rank(card) if is_short else the_card(card)
            names[name.title()] = the_rank(card, is_subject=True) if is_short else the_subject(card)
    return names


def _figures(comparison: Comparison) -> Text:
    """Return the sentence on how much better the advised move is, or "" if none is needed."""
    better, other, why = comparison.better, comparison.other, comparison.case.why
    if comparison.is_obvious or why in (Why.ONLY_MOVE, Why.LAST_TURN, Why.GIN, Why.TAKE_FOR_GIN):
        return ""
    if comparison.is_close:
        return _either_will_do(comparison)
    if only_winning_matters(comparison.position):
        return _chances_of_winning(comparison)
    if better.appraisal.cost:
        return ""  # A cost is measured from the best move, and neither of these two is the best.
    # Translators: in these three, the cost has one decimal place, and is 1 or more.
    sentence = _("The other move would cost about %(n)s points.")
    if better.knocks != other.knocks and better.move.card:
        knocking = _("Knocking would cost about %(n)s points.")
        sentence = knocking if other.knocks else _("Not knocking would cost about %(n)s points.")
    return sentence % {"n": decimal(comparison.cost)}


def _either_will_do(comparison: Comparison) -> Text:
    better, other = comparison.better, comparison.other
    if TAKE in (better.move, other.move):
        return _("It is close, so you may take it or leave it.")
    if better.knocks != other.knocks:
        return _("It is close, so you may knock or not.")
    return _("It is close, so either will do.")


def _chances_of_winning(comparison: Comparison) -> str:
    better, other = comparison.better, comparison.other
    sentence = _("%(measure)s: %(better)s against %(other)s.")
    if better.game_win_percent == other.game_win_percent:
        sentence = _("%(measure)s: about %(better)s either way, but a little higher this way.")
    elif better.knocks and not other.knocks and better.move.card:
        sentence = _("%(measure)s: %(better)s if you knock, %(other)s if not.")
    elif other.knocks and not better.knocks and better.move.card:
        sentence = _("%(measure)s: %(better)s this way, %(other)s if you knock.")
    figures = {"better": figure_text(better), "other": figure_text(other)}
    return sentence % {"measure": figure_name(comparison.position), **figures}


def _exhibits(comparison: Comparison) -> list[Exhibit]:
    """Return the pictures under a hint: the draws, combinations or new melds that it relies on."""
    better, case = comparison.better, comparison.case
    exhibits = []
    if case.why in _REASONS_THAT_COUNT_DRAWS and len(case.cards) <= _MAX_CARDS_SHOWN:
        exhibits.append(Exhibit("", case.cards))
    exhibits += map(combination_exhibit, case.combinations[:_MAX_COMBINATIONS_SHOWN])
    if case.why in (Why.GIN_CARDS, Why.MORE_GIN_CARDS) and (gins := regrouped_gins(better)):
        return [*exhibits, gins[0]]
    # If the move breaks up a meld that the table has outlined, show the melds that replace it.
    melds = better.arrangement.melds
    if better.throw and melds and breaks_a_meld(better.shape_before.arrangement.melds, melds):
        exhibits.append(Exhibit(str(_("Your melds then")), melds=melds))
    return exhibits


def _card_tags(comparison: Comparison) -> dict[Card, str]:
    """Return the short labels to put on cards on the table, such as "keep" on the other discard."""
    # Translators: each of these is a tag on one card, with room for about seven letters.
    keep, taken = pgettext("on a card", "keep"), str(_("taken"))
    case, other_card = comparison.case, _other_discard_to_name(comparison)
    tags = {other_card: keep} if other_card and not comparison.has_no_favourite else {}
    return tags | dict.fromkeys(case.cards if case.why is Why.FEEDS else (), taken)
