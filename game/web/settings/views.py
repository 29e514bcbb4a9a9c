from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.guards.idempotency import NO_FORM
from game.guards.notices import Notice, form_view
from game.store import current_game
from game.web.common import preferences, visitor
from game.web.common.preferences import Preference
from game.web.table.render import current_layout


def _show_form(request: HttpRequest, notice: Notice) -> HttpResponse:
    return render(request, "settings/settings.html", {"notice": notice.text})


@form_view(_show_form)
def settings(request: HttpRequest) -> HttpResponse:
    """Save the settings in their cookie. Each field's value is a preference, whatever its name."""
    chosen = preferences.parse(chain(*(values for _, values in request.POST.lists())))
    if (Preference.OWN_ORDER in chosen) != (Preference.OWN_ORDER in preferences.of(request)):
        # Changing OWN_ORDER should affect only future hands, but it would also rearrange a current
        # hand that has no stored order yet. So store the order that is on the screen.
        saved = visitor.saved_game(request)
        if saved and not saved.own_order:
            current_game.save_card_order(NO_FORM, saved, str(current_layout(request, saved).order))
    response = redirect("home")
    preferences.save(response, chosen)
    return response
