"""Makes the expert's weights: `python -m game.opponent.training`. Internal."""

__all__: list[str] = []
