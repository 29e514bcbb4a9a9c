import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine.rules import PRESETS, Rules
from game.store.players import YEARS_KEPT_WITH_A_CODE
from game.web.common import visitor
from game.web.help import examples
from game.web.rules import house_rules, variants
from game.web.rules.variants import VARIANTS, Variant
from game.web.table.forms import last_choices, new_game_data
from game.web.table.render import turn_counter

_SECONDS_PER_DAY = 24 * 60 * 60


class VariantPage(NamedTuple):
    variant: Variant
    rules: Rules
    """The rules that the page explains, and that its Play button starts a game with."""
    examples: Callable[[Rules], dict[str, object]]


_HOLLYWOOD = next(rule for rule in house_rules.HOUSE_RULES if rule.name == "hollywood")
# Each key is the end of the page's URL, and the name of its template in templates/help/variants/.
VARIANT_PAGES = {
    "oklahoma": VariantPage(VARIANTS["oklahoma"], PRESETS["oklahoma"], examples.for_oklahoma),
    "straight": VariantPage(VARIANTS["straight"], PRESETS["straight"], examples.for_straight),
    "hollywood": VariantPage(
        Variant("hollywood", _HOLLYWOOD.label, _HOLLYWOOD.note),
        Rules(hollywood=True, target=100),
        examples.for_hollywood,
    ),
    "traditional": VariantPage(
        VARIANTS["traditional"],
        replace(PRESETS["traditional"], target=100),
        examples.for_traditional,
    ),
}


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """Explain the preset that `?rules=` names, or else the rules of the visitor's current game."""
    shown = PRESETS.get(request.GET.get("rules", "")) or visitor.current_rules(request)
    context = {
        "rules": shown,
        "has_closing_bonuses": shown.hand_bonus or shown.game_bonus or shown.shutout_doubles_points,
        "rules_name": variants.name_of(shown),
        "departures": partial(house_rules.departures, shown),
        "variants": [page.variant for page in VARIANT_PAGES.values()],
        "examples": examples.for_rules_page(shown),
    }
    return render(request, "help/rules.html", context)


@require_safe
def variant(request: HttpRequest, key: str) -> HttpResponse:
    if not (page := VARIANT_PAGES.get(key)):
        raise Http404
    saved = visitor.saved_game(request)
    level = last_choices(saved)["level"]
    context = {
        "others": [other.variant for other in VARIANT_PAGES.values() if other is not page],
        "rules": page.rules,
        "rule_fields": variants.form_data(page.rules),
        "sentences": house_rules.departures(page.rules),
        "fields": new_game_data(page.rules, level) | {"turn": turn_counter(saved)},
        "is_playing": saved and saved.is_in_progress,
    }
    return render(request, f"help/variants/{key}.html", context | page.examples(page.rules))


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    return render(request, "help/glossary.html", {"in_alphabetical_order": in_alphabetical_order})


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return render(request, "help/keys.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "days": settings.SESSION_COOKIE_AGE // _SECONDS_PER_DAY,
        "backup_days": settings.BACKUP_DAYS,
        "years": YEARS_KEPT_WITH_A_CODE,
        "owner": settings.OWNER,
    }
    return render(request, "help/privacy.html", context)


def in_alphabetical_order(terms: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Sort (term, meaning) pairs, with accented letters beside plain ones rather than after z."""
    return sorted(terms, key=lambda term: unicodedata.normalize("NFD", term[0].casefold()))
