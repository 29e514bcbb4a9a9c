"""Rewrites all the data that depends on the expert's weights: `python -m game.lab.refit`."""
