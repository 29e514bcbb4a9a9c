"""Strangers' text, made safe to print."""

import unicodedata

# Emoji and Persian need the joiners, and they move nothing on a screen.
_KEPT = "\n\t\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_UNSAFE_CATEGORIES = ("Cc", "Cf", "Zl", "Zp")


def quoted(text: str, encoding: str) -> str:
    """Control characters spelled out, and each line behind a bar so that none poses as ours."""
    safe = "".join(map(_harmless, text)).encode(encoding, "backslashreplace").decode(encoding)
    return "\n".join(f"| {line}" for line in safe.split("\n"))


def _harmless(character: str) -> str:
    if character in _KEPT or unicodedata.category(character) not in _UNSAFE_CATEGORIES:
        return character
    return character.encode("unicode_escape").decode()
