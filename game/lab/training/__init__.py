"""Trains the expert's networks by self-play: `python -m game.lab.training`.

`league` plays a round of hands with NumPy, `examples` turns it into training data, and `trainer`
fits the networks to that data with PyTorch.
"""
