"""The cards that were typed on the board, for the language switch."""

from django.http import QueryDict
from django.utils.translation import get_language

from game.engine.notation.typed.respelling import respell
from game.web.board.address import BOXES
from game.web.board.forms import SketchForm


def in_any_language(sent: QueryDict, new_language: str) -> dict[str, str]:
    """The boxes, rewritten so that their cards stay the same in the new language."""
    form = SketchForm(sent.dict() | {"edit": "1", "tap": ""})
    texts = {box: text for box in BOXES if (text := sent.get(box))}
    readable = {box: form.shown(box) for box in texts if box in form.cards}
    return respell(texts, get_language() or "en", new_language) | readable
