"""Gin on NumPy arrays, many hands at a time. A hand is an int64 mask, as in the engine.

The same code plays one seat in a live game and thousands of seats in training, so what was
trained is what plays.
"""

__all__: list[str] = []
