"""A position set as a question, for lessons and puzzles. Internal."""

__all__: list[str] = []
