"""The features that Safari on iOS 12 lacks, and a way to disable its missing CSS elsewhere."""

import re
import tomllib
from pathlib import Path

_DATA = tomllib.loads((Path(__file__).parent / "cases" / "ios-12.toml").read_text())
PARTIAL = _DATA.pop("partial")
IOS_12 = {kind: set(names.split()) for kind, names in _DATA.items()}

# Splits CSS into pieces: a selector or at-rule with its "{", a declaration, or a closing "}".
_PIECE = re.compile(r"[^{};]*\{|[^{};]+;?|[};]")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_UNKNOWN = "unknown-"


def pieces(css):
    return [piece.strip() for piece in _PIECE.findall(_COMMENT.sub("", css)) if piece.strip()]


def withhold(css):
    """Misspell every CSS name that iOS 12 lacks, so that a newer browser does not know it either.

    That browser then drops the same declarations and rules, and evaluates @supports the same way.
    """
    return "\n".join(map(_withhold_piece, pieces(css)))


def lacking(piece):
    return set(re.findall(rf"{_UNKNOWN}([\w-]+)", _withhold_piece(piece)))


def _misspell(pattern, kind, text):
    return re.sub(pattern, lambda name: _UNKNOWN * (name[0] not in IOS_12[kind]) + name[0], text)


def _withhold_piece(piece):
    piece_without_strings = re.sub(r'"[^"]*"', "", piece)
    if piece.startswith("@supports"):
        piece = re.sub(r"(?<=\()[\w-]+:[^()]*", lambda test: _withhold_declaration(test[0]), piece)
        return piece.replace("selector(", f"{_UNKNOWN}selector(")
    if piece.startswith("@media"):
        piece = re.sub(r"\([^()]*[<>][^()]*\)", f"({_UNKNOWN}range)", piece)
        feature = r"(?:(?<=\()(?!min-|max-|unknown-)|(?<=\(min-)|(?<=\(max-))[a-z-]+"
        return _misspell(feature, "media-features", piece)
    if piece.startswith("@"):
        return _misspell(r"(?<=^@)[\w-]+", "at-rules", piece)
    if piece.endswith("{"):
        return _misspell(r"(?<=:)[a-z][\w-]*", "selectors", piece)
    return _withhold_declaration(piece) if ":" in piece_without_strings else piece


def _withhold_declaration(declaration):
    name, value = declaration.split(":", 1)
    value = _misspell(r"[a-z][\w-]*(?=\()", "functions", value)
    value = re.sub(
        r"(?<![\w#-])(-?[\d.]+)([a-z]+)\b",
        lambda size: size[1] + _UNKNOWN * (size[2] not in IOS_12["units"]) + size[2],
        value,
    )
    value = re.sub(
        r"[a-z][\w-]*",
        lambda word: _UNKNOWN * (f"{name}:{word[0]}" in IOS_12["missing-values"]) + word[0],
        value,
    )
    is_known = name.startswith("--") or name in IOS_12["properties"]
    return f"{_UNKNOWN * (not is_known)}{name}:{value}"
