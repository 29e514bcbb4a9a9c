"""Playing on from any step of a finished hand, as a new practice game."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from game import services
from game.engine.moves import parse_move
from game.engine.notation.hand_code import PlayedHand
from game.web.common import visitor
from game.web.table.new_game import rate_limit_new_game
from game.web.table.render import change_table, refuse_at_table


def play_on(
    request: HttpRequest, hand: PlayedHand, number: int, level: str, score: tuple[int, int] = (0, 0)
) -> HttpResponse:
    """The posted move takes the place of move `number`. With none, its player chooses afresh."""
    if not 1 <= number <= len(hand.moves):
        raise Http404
    try:
        move = parse_move(text) if (text := request.POST.get("move")) else None
    except ValueError:
        return refuse_at_table(request, _("That is not a move, so nothing was played."))
    player, day = visitor.player(request), visitor.today(request)
    rate_limit_new_game(request, player)
    so_far = hand._replace(moves=hand.moves[: number - 1])
    return change_table(
        request, lambda form: services.play_on(form, player, so_far, score, move, level, day)
    )
