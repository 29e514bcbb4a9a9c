"""Gin rummy on NumPy arrays, many hands at a time. A hand is an int64 bitmask, as in the engine.

The same code plays one hand on the website and thousands in training, so the two cannot differ.
"""
