"""The cards that were typed on the board, for the language switch."""

from django.http import QueryDict

from game.web.board.forms import SketchForm


def in_any_language(sent: QueryDict) -> dict[str, str]:
    """The boxes that can be read, rewritten so that every language reads them alike."""
    form = SketchForm(sent.dict() | {"edit": "1", "tap": ""})
    return {box: form.shown(box) for box, cards in form.cards.items() if cards}
