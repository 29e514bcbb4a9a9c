"""The coach's move, shown on the table. Asking for it changes nothing in the game."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.coach.advice import Choices
from game.guards import limits
from game.guards.notices import Notice
from game.store import current
from game.web.advice.hints import tell, tell_why_not
from game.web.common import visitor
from game.web.table.render import render_table


@require_safe
def hint(request: HttpRequest) -> HttpResponse:
    saved = visitor.saved_game(request)
    if not saved or saved.snapshot.result:
        return render_table(request, saved)
    limits.THINKING.spend(request)
    saved = current.note_hint(saved)
    choices, lifted = Choices(saved.snapshot.position), request.GET.get("card")
    held = {str(card): card for card in choices.position.held}
    asked = choices.best_with(held[lifted]) if lifted in held else None
    if asked and asked != choices.advised:
        return render_table(request, saved, hint=tell_why_not(choices.against(asked)))
    is_unanswered = "card" in request.GET and not asked
    notice = _("To ask why not, first lift a card that you may discard.") if is_unanswered else ""
    return render_table(
        request, saved, Notice(notice), hint=tell(choices.hint(), *choices.preferred[1:2])
    )
