import unicodedata
from functools import partial

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.engine.rules import PRESETS
from game.store.players import YEARS_KEPT_WITH_A_CODE
from game.web.common import visitor
from game.web.help.examples import rule_examples
from game.web.help.variant_pages import PAGES
from game.web.rules import house_rules, variants
from game.web.table.forms import last_choices, new_game_data
from game.web.table.render import turn_counter


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    shown = PRESETS.get(request.GET.get("rules", "")) or visitor.current_rules(request)
    context = {
        "rules": shown,
        "has_closing_bonuses": shown.hand_bonus or shown.game_bonus or shown.shutout_doubles_points,
        "rules_name": variants.name_of(shown),
        "departures": partial(house_rules.departures, shown),
        "variants": PAGES,
        "examples": rule_examples(shown),
    }
    return render(request, "help/rules.html", context)


@require_safe
def variant(request: HttpRequest, key: str) -> HttpResponse:
    if not (page := PAGES.get(key)):
        raise Http404
    saved = visitor.saved_game(request)
    level = str(last_choices(saved)["level"])
    context = {
        "others": {other: each for other, each in PAGES.items() if other != key},
        "rules": page.rules,
        "rule_fields": variants.form_data(page.rules),
        "sentences": house_rules.departures(page.rules),
        "fields": new_game_data(page.rules, level) | {"turn": turn_counter(saved)},
        "is_playing": saved and saved.is_in_progress,
    }
    return render(request, f"help/variants/{key}.html", context | page.pictures(page.rules))


@require_safe
def glossary(request: HttpRequest) -> HttpResponse:
    return render(request, "help/glossary.html", {"in_alphabetical_order": in_alphabetical_order})


@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return render(request, "help/keys.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    days = {"days": settings.SESSION_COOKIE_AGE // 86400, "backup_days": settings.BACKUP_DAYS}
    context = days | {"years": YEARS_KEPT_WITH_A_CODE, "owner": settings.OWNER}
    return render(request, "help/privacy.html", context)


def in_alphabetical_order(terms: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Decomposed, an accented letter sorts beside its plain one rather than after z."""
    return sorted(terms, key=lambda term: unicodedata.normalize("NFD", term[0].casefold()))
