"""Every written form of a position or a hand. Internal."""

__all__: list[str] = []
