"""Searches every stylesheet and script in static/ for features that Safari on iOS 12 lacks."""

import re
from itertools import pairwise
from pathlib import Path

import esprima
import pytest

from tests.old_safari import IOS_12, lacking, pieces

STATIC = Path(__file__).parent.parent / "static"

# The pages work without these CSS features. docs/development.md says what is lost.
OPTIONAL_SELECTORS = {"backdrop", "focus-visible", "has"}
OPTIONAL_DECLARATIONS = {
    *("accent-color", "clip-path", "color-scheme", "container-type", "cursor"),
    *("forced-color-adjust", "resize"),
    *("overscroll-behavior", "pinch-zoom", "scroll-margin-top", "scroll-padding-top"),
    *("text-size-adjust", "text-wrap"),
    *("appearance", "sticky", "user-select"),  # Each comes after its -webkit- equivalent.
}
# The scripts use these APIs only after checking that the browser supports them.
GUARDED_APIS = {
    *("AudioContext", "animate", "clipboard", "close", "open", "showModal"),
    *("BroadcastChannel", "visualViewport"),
    *("exitFullscreen", "fullscreenElement", "fullscreenEnabled", "requestFullscreen"),
    "size",  # The scripts use Map.size, which only shares its name with a missing API.
}


def css_faults(css):
    faults, blocks, previous = [], [], ""
    for piece in pieces(css):
        missing = lacking(piece)
        is_conditional = any(block.startswith(("@supports", "@container")) for block in blocks)
        if piece == "}":
            blocks.pop()
        elif piece.startswith(("@supports", "@container", "@media")):
            missing &= {"range"}
        elif piece.endswith("{"):
            missing = selector_faults(piece, blocks)
        elif has_fallback(piece, previous):
            missing = set()
        else:
            missing -= OPTIONAL_DECLARATIONS
        if missing and not is_conditional:
            faults.append(f"{piece} needs {', '.join(sorted(missing))}")
        if piece.endswith("{"):
            blocks.append(piece)
        previous = piece
    return faults


def selector_faults(prelude, blocks):
    if blocks and not blocks[-1].startswith("@"):
        return {"nesting"}
    selectors = re.split(r",(?![^()]*\))", prelude.removesuffix("{"))
    # One unknown selector makes the browser drop the whole rule, even for the selectors it knows.
    is_mixed = not all(lacking(f"{selector}{{") for selector in selectors)
    return lacking(prelude) if is_mixed else lacking(prelude) - OPTIONAL_SELECTORS


def has_fallback(declaration, previous):
    """Return whether the previous declaration is a fallback for the same property.

    A browser never drops a custom property or a value with var(), so those cannot fall back.
    """
    name = declaration.split(":")[0]
    has_variable = name.startswith("--") or "var(" in declaration
    return previous.startswith(f"{name}:") and not has_variable


def script_faults(script):
    """Return what Safari 12 cannot run. Like it, esprima parses ES2017 and object spread."""
    try:
        tokens = esprima.parseModule(script, tokens=True).tokens
    except esprima.Error as error:
        return [str(error)]
    names = {token.value for token in tokens if token.type == "Identifier"}
    members = {b.value for a, b in pairwise(tokens) if a.value == "."}
    apis = [api.split(".") for api in IOS_12["missing-apis"]]
    used = {name for owner, name in apis if name in (names if owner == "Window" else members)}
    patterns = [token.value for token in tokens if token.type == "RegularExpression"]
    strings = [token.value for token in tokens if token.type in ("String", "Template")]
    return [
        *sorted(used - GUARDED_APIS),
        *(pattern for pattern in patterns if re.search(r"\(\?<[=!]", pattern)),
        *(text for text in strings if re.search(r":(is|where|has|focus-visible)\b", text)),
    ]


@pytest.mark.parametrize("path", sorted(STATIC.rglob("*.css")), ids=lambda path: path.name)
def test_a_style_sheet_needs_nothing_newer(path):
    assert css_faults(path.read_text()) == []


@pytest.mark.parametrize("path", sorted(STATIC.rglob("*.js")), ids=lambda path: path.name)
def test_a_script_needs_nothing_newer(path):
    assert script_faults(path.read_text()) == []


@pytest.mark.parametrize(
    "css",
    [
        "a { --w: 1rem; --w: clamp(1rem, 2vw, 3rem); }",
        "a { height: 1vh; height: calc(var(--n) * 1dvh); }",
        "a { aspect-ratio: 1; }",
        "a { inset: 0 }",
        "a { padding-inline: 0; }",
        "a { color: color-mix(in srgb, red, blue); }",
        "a { overflow: clip; }",
        "a, b:has(i) { top: 0; }",
        "a :is(b, i) { top: 0; }",
        "a { b { top: 0; } }",
        "@media (width > 30em) { a { top: 0; } }",
        "@layer base { a { top: 0; } }",
    ],
)
def test_newer_css_is_found(css):
    assert len(css_faults(css)) == 1


@pytest.mark.parametrize(
    "script",
    ["a?.b", "a ?? b", "a ||= b", "class A { b = 1 }", "await a", "1_000", "/(?<=a)b/", "a.at(-1)"],
)
def test_newer_javascript_is_found(script):
    assert len(script_faults(script)) == 1
