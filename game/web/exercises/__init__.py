"""The two kinds of exercise that lessons and puzzles share: making a move, and selecting cards.

A page reads the player's answer from its query string, so showing a verdict stores nothing.
"""
