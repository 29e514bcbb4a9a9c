"""The table that compares two moves, with the facts about each as numbers and small cards."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from game.coach.advice import Comparison, only_winning_matters
from game.coach.facts import MoveFacts, breaks_a_meld
from game.coach.shape import Combination, CombinationKind
from game.engine.cards import Cards
from game.engine.position import Position
from game.opponent.batch.observations import PERSON
from game.web.common.cards import the_card
from game.web.common.text import decimal, level_name

_COMBINATION_NAMES = {
    # Translators: these name two cards that are one short of a meld, or three for a triangle.
    CombinationKind.PAIR: pgettext_lazy("combination", "Pair"),
    CombinationKind.OPEN_RUN: pgettext_lazy("combination", "Open run"),
    CombinationKind.ONE_ENDED_RUN: pgettext_lazy("combination", "One-ended run"),
    CombinationKind.INSIDE_RUN: pgettext_lazy("combination", "Inside run"),
    CombinationKind.TRIANGLE: pgettext_lazy("combination", "Triangle"),
    CombinationKind.DEAD: pgettext_lazy("combination", "Dead combination"),
}


class Exhibit(NamedTuple):
    """A piece of evidence in a hint or a table cell: a caption or a number, then small cards."""

    text: str
    cards: Cards = Cards()
    melds: tuple[Cards, ...] = ()
    is_combination: bool = False


class FactRow(NamedTuple):
    key: str
    label: str
    cells: list[list[Exhibit]]
    """A cell for each of the two moves. A cell is empty if the fact does not apply to its move."""


class SideBySide:
    """The facts in which two moves differ, for the macro `two_moves` in advice/advice.html."""

    def __init__(self, comparison: Comparison) -> None:
        self.moves = [comparison.better, comparison.other]
        self.assumption = assumption(comparison.level)
        columns = [_column(facts, self.moves) for facts in self.moves]
        self.rows = [
            FactRow(key, label, [cell, other_cell])
            for (key, label, cell), (_key, _label, other_cell) in zip(*columns, strict=True)
            if cell != other_cell
        ]


def assumption(level: str | None) -> str:
    """Return the sentence that says which opponent the coach's figures assume."""
    if level == PERSON:
        return _(
            "The figures assume that you face a person, that you follow the coach in this hand, "
            "and that you are evenly matched in any later hands."
        )
    if not (name := level_name(level or "")):
        return _("The coach assumes a mix of weak and strong opponents.")
    sentence = _(
        "The figures assume that you face the %(level)s level, and follow the coach from then on."
    )
    return sentence % {"level": name}


def figure_name(position: Position) -> str:
    """Return the name of the number by which moves are compared: a cost or a chance of winning."""
    rules = position.public.rules
    if not only_winning_matters(position):
        return _("Cost in points")
    if rules.columns > 1:
        return _("Chance of winning the first open game")
    return _("Chance of winning the game") if rules.target else _("Chance of winning")


def figure_text(facts: MoveFacts) -> str:
    if only_winning_matters(facts.position):
        return _percent_text(facts.game_win_percent)
    return decimal(facts.appraisal.cost) if facts.appraisal.cost else "0"


def combination_exhibit(combination: Combination) -> Exhibit:
    name = str(_COMBINATION_NAMES[combination.kind])
    return Exhibit(name, combination.cards, is_combination=True)


def regrouped_gins(facts: MoveFacts) -> list[Exhibit]:
    """Return the new melds for each draw that gives gin only by breaking up an existing meld."""
    old_melds = facts.arrangement.melds
    exhibits = []
    for card in facts.gin_cards:
        if breaks_a_meld(old_melds, melds := facts.gin_melds_with(card)):
            new_melds = tuple(meld for meld in melds if meld not in old_melds)
            exhibits.append(Exhibit(_("With %(card)s") % {"card": the_card(card)}, melds=new_melds))
    return exhibits


def _column(facts: MoveFacts, both: list[MoveFacts]) -> Iterator[tuple[str, str, list[Exhibit]]]:
    """Yield each row's key and label, and its cell for one move. Both moves get the same rows."""
    public, melds = facts.position.public, facts.arrangement.melds
    yield "figure", figure_name(facts.position), [Exhibit(figure_text(facts))]
    yield "kept", _("Melds that you keep"), [Exhibit("", melds=melds)] if melds else []
    yield "combinations", _("Combinations that you keep"), _combinations_cell(facts)
    yield "way", _("Best way to a knock"), list(map(combination_exhibit, facts.shape.way_to_knock))
    yield "deadwood", _("Deadwood"), [Exhibit(str(facts.deadwood))]
    yield "melds", _("Unseen cards that would meld"), _draws_cell(facts, facts.meld_cards)
    limit = public.knock_limit
    if limit and any(move.knock_cards and move.deadwood > limit for move in both):
        yield "knock", _("Unseen cards for a knock"), _draws_cell(facts, facts.knock_cards)
    if any(move.gin_cards for move in both):
        gin_draws = _draws_cell(facts, facts.gin_cards)
        yield "gin", _("Unseen cards for gin"), gin_draws + regrouped_gins(facts)
    yield "ways", _("Ways for your opponent to meld your discard"), _danger_cell(facts)
    layoffs = [Exhibit(str(len(facts.layoff_cards)), facts.layoff_cards)]
    yield "layoffs", _("Cards that fit on your melds"), layoffs if facts.allows_layoffs else []
    risk = _percent_cell(facts.undercut_risk_percent)
    yield "undercut", _("Risk that this knock is undercut"), risk if facts.knocks else []
    if not public.is_last_turn:
        yield "goes-gin", _("Chance that you go gin"), _percent_cell(facts.gin_percent)
    if not public.is_last_turn and any(move.knocks for move in both):
        undercuts = [] if facts.knocks else _percent_cell(facts.undercut_win_percent)
        yield "undercuts", _("Chance that you undercut your opponent"), undercuts
    if public.rules.target:
        yield "hand", _("Chance of winning this hand"), _percent_cell(facts.hand_win_percent)


def _combinations_cell(facts: MoveFacts) -> list[Exhibit]:
    if not facts.may_draw_again:
        return []
    cell = list(map(combination_exhibit, facts.shape.shown_combinations))
    twice = facts.shape.in_two_combinations
    return [*cell, Exhibit(_("Serves twice"), twice)] if twice else cell


def _draws_cell(facts: MoveFacts, cards: Cards) -> list[Exhibit]:
    if not facts.may_draw_again:
        return []
    is_every_card = cards == facts.position.unseen
    return [Exhibit(_("Any card")) if is_every_card else Exhibit(str(len(cards)), cards)]


def _danger_cell(facts: MoveFacts) -> list[Exhibit]:
    if not facts.thrown or facts.ends_hand:
        return []
    ways = len(facts.ways_to_meld_discard)
    count = Exhibit(ngettext("%(n)s way", "%(n)s ways", ways) % {"n": ways})
    return [count, Exhibit(_("Opponent took"), facts.fed_cards)] if facts.fed_cards else [count]


def _percent_cell(percent: int) -> list[Exhibit]:
    return [Exhibit(_percent_text(percent))]


def _percent_text(percent: int) -> str:
    # Translators: this is a percentage, such as 42%.
    return _("%(n)s%%") % {"n": percent}
