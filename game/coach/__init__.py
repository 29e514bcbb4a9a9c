"""Hints, reviews, puzzles and typed hands. It judges from one seat's view alone. Internal."""

__all__: list[str] = []
