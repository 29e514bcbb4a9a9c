"""Makes the expert's weights: `python -m game.lab.training`. Internal."""

__all__: list[str] = []
