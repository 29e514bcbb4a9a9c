"""Makes the expert's weights: `python -m game.lab.training`. Internal.

`league` plays a round of hands with NumPy, `examples` turns it into training data, and `trainer`
fits the networks to that with PyTorch.
"""

__all__: list[str] = []
