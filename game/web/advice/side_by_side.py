"""Two moves side by side, with the facts of each as cards and numbers."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from game.coach.advice import Comparison
from game.coach.costs import only_winning_matters
from game.coach.facts import Facts, regroups
from game.coach.shape import Combination, Kind
from game.engine.cards import Cards
from game.engine.position import Position
from game.opponent.batch.observations import PERSON
from game.web.common.cards import the_card
from game.web.common.text import decimal, level_name

_NONE = Cards()
_KINDS = {
    # Translators: these name two cards that are one short of a meld, or three for a triangle.
    Kind.PAIR: pgettext_lazy("combination", "Pair"),
    Kind.OPEN_RUN: pgettext_lazy("combination", "Open run"),
    Kind.ONE_ENDED_RUN: pgettext_lazy("combination", "One-ended run"),
    Kind.INSIDE_RUN: pgettext_lazy("combination", "Inside run"),
    Kind.TRIANGLE: pgettext_lazy("combination", "Triangle"),
    Kind.DEAD: pgettext_lazy("combination", "Dead combination"),
}


class Exhibit(NamedTuple):
    """A few words or a number, then small cards."""

    text: str
    cards: Cards = _NONE
    melds: tuple[Cards, ...] = ()
    is_group: bool = False
    """Whether the cards belong together, as a combination does."""


class FactRow(NamedTuple):
    key: str
    label: str
    cells: list[list[Exhibit]]
    """One for each move. It is empty where the fact does not apply."""


class SideBySide(NamedTuple):
    """`advice/advice.html` draws it. It has only the rows in which the two moves differ."""

    moves: list[Facts]
    rows: list[FactRow]
    assumption: str


def side_by_side(comparison: Comparison) -> SideBySide:
    moves = [comparison.better, comparison.other]
    rows = [FactRow(key, label, list(map(cell, moves))) for key, label, cell in _rows(comparison)]
    differing = [row for row in rows if row.cells[0] != row.cells[1]]
    return SideBySide(moves, differing, assumption(comparison.level))


def as_group(combination: Combination) -> Exhibit:
    return Exhibit(str(_KINDS[combination.kind]), combination.cards, is_group=True)


def assumption(level: str | None) -> str:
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


def measure_name(position: Position) -> str:
    rules = position.public.rules
    if not only_winning_matters(position):
        return _("Cost in points")
    if rules.columns > 1:
        return _("Chance of winning the first open game")
    return _("Chance of winning the game") if rules.target else _("Chance of winning")


def shown_figure(facts: Facts) -> str:
    if only_winning_matters(facts.position):
        return _percent(facts.wins_game)
    return decimal(facts.estimate.cost) if facts.estimate.cost else "0"


def gin_regrouped(facts: Facts) -> list[Exhibit]:
    """The new melds of each gin that a player would not see, as it breaks up an outlined one."""
    old, found = facts.arrangement.melds, []
    for card in facts.gin_cards:
        if regroups(old, melds := facts.gin_with(card)):
            new = tuple(meld for meld in melds if meld not in old)
            found.append(Exhibit(_("With %(card)s") % {"card": the_card(card)}, melds=new))
    return found


def _rows(comparison: Comparison) -> Iterator[tuple[str, str, Callable[[Facts], list[Exhibit]]]]:
    moves, public = (comparison.better, comparison.other), comparison.position.public
    yield "figure", measure_name(comparison.position), lambda f: [Exhibit(shown_figure(f))]
    yield "kept", _("Melds that you keep"), _melds
    yield "combinations", _("Combinations that you keep"), _combinations
    yield "way", _("Best way to a knock"), lambda f: list(map(as_group, f.shape.way_to_knock))
    yield "deadwood", _("Deadwood"), lambda f: [Exhibit(str(f.deadwood))]
    yield "melds", _("Unseen cards that would meld"), lambda f: _draws(f, f.meld_cards)
    if public.knock_limit and any(f.knock_cards and f.deadwood > public.knock_limit for f in moves):
        yield "knock", _("Unseen cards for a knock"), lambda f: _draws(f, f.knock_cards)
    if any(each.gin_cards for each in moves):
        yield "gin", _("Unseen cards for gin"), _for_gin
    yield "ways", _("Ways for your opponent to meld your discard"), _ways
    if any(each.knocks for each in moves):
        yield "layoffs", _("Cards that fit on your melds"), _layoffs
        yield "undercut", _("Risk that this knock is undercut"), _risk
    if not public.is_last_turn and max(each.goes_gin for each in moves):
        yield "goes-gin", _("Chance that you go gin"), lambda f: [Exhibit(_percent(f.goes_gin))]
    if not public.is_last_turn and any(each.knocks for each in moves):
        yield "undercuts", _("Chance that you undercut your opponent"), _undercuts
    if public.rules.target:
        yield "hand", _("Chance of winning this hand"), lambda f: [Exhibit(_percent(f.wins_hand))]


def _melds(facts: Facts) -> list[Exhibit]:
    return [Exhibit("", melds=melds)] if (melds := facts.arrangement.melds) else []


def _combinations(facts: Facts) -> list[Exhibit]:
    if not facts.draws_again:
        return []
    twice = facts.shape.serving_twice
    return [*map(as_group, facts.shape.groups), *[Exhibit(_("Serves twice"), twice)] * bool(twice)]


def _draws(facts: Facts, cards: Cards) -> list[Exhibit]:
    if not facts.draws_again:
        return []
    is_any = cards == facts.position.unseen
    return [Exhibit(_("Any card")) if is_any else Exhibit(str(len(cards)), cards)]


def _for_gin(facts: Facts) -> list[Exhibit]:
    return _draws(facts, facts.gin_cards) + gin_regrouped(facts)


def _ways(facts: Facts) -> list[Exhibit]:
    if not facts.thrown or facts.ends_hand:
        return []
    ways = len(facts.ways_to_use)
    count = Exhibit(ngettext("%(n)s way", "%(n)s ways", ways) % {"n": ways})
    return [count, Exhibit(_("Opponent took"), facts.feeds)] if facts.feeds else [count]


def _layoffs(facts: Facts) -> list[Exhibit]:
    cards = facts.layoff_cards
    return [Exhibit(str(len(cards)), cards)] if facts.knocks and facts.deadwood else []


def _risk(facts: Facts) -> list[Exhibit]:
    return [Exhibit(_percent(facts.is_undercut))] if facts.knocks else []


def _undercuts(facts: Facts) -> list[Exhibit]:
    return [] if facts.knocks else [Exhibit(_percent(facts.undercuts))]


def _percent(chance: int) -> str:
    # Translators: this is a percentage, such as 42%.
    return _("%(n)s%%") % {"n": chance}
