"""Gin rummy on NumPy arrays, many hands at a time. A hand is an int64 bitmask, as in the engine.

The expert uses this code both for one hand on the website and for thousands at once in training.
"""
