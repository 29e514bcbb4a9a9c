import unicodedata
from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

_MAX_MESSAGE_LENGTH = 5000


class VisibleTextField(forms.CharField):
    """A text field in which CRLF counts as one character, and wholly invisible text is empty."""

    def to_python(self, value: Any) -> str:
        text = (super().to_python(value) or "").replace("\r\n", "\n").replace("\0", "")
        is_invisible = all(
            character.isspace() or unicodedata.category(character) in ("Cc", "Cf")
            for character in text
        )
        return "" if is_invisible else text


class FeedbackForm(forms.Form):
    message = VisibleTextField(
        error_messages={"required": _("The box is empty. Write a message first.")}
    )

    def clean_message(self) -> str:
        message: str = self.cleaned_data["message"]
        if len(message) > _MAX_MESSAGE_LENGTH:
            sentence = _(
                "That is too long: it has %(number)s characters, and the limit is 5,000. "
                "Shorten it, or send it in parts."
            )
            number = number_format(len(message), force_grouping=True)
            raise forms.ValidationError(sentence, params={"number": number})
        return message
