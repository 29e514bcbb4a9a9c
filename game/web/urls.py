"""Collects the URL patterns of every feature."""

from importlib import import_module

_FEATURES = (
    "table",
    "board",
    "review",
    "sent",
    "puzzles",
    "lessons",
    "record",
    "scorer",
    "help",
    "settings",
)

# The list is flat, because each level of `include()` would slow down resolving every move's URL.
urlpatterns = [
    route for name in _FEATURES for route in import_module(f"game.web.{name}.urls").urlpatterns
]
