"""The two kinds of exercise, for lessons and puzzles: one asks for a move, one for cards.

An answer is in the page's query, so trying one stores nothing. Internal.
"""

__all__: list[str] = []
