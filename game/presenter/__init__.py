"""Turns a snapshot into what a page shows, so that templates hold no rules. Internal."""

__all__: list[str] = []
