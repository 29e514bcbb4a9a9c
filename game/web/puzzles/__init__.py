"""Puzzles: single ones, sets of ten, and those that follow a few watched turns."""
