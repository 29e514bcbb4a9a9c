"""Judges moves, measures luck and sets exercises. `game.web` puts the results into words."""
