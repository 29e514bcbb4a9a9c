"""Puzzles: alone, in tens, or after a few turns to watch. Internal."""

__all__: list[str] = []
