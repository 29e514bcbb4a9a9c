"""Judges moves, measures luck and sets exercises. It returns values, which `game.web` words."""
