"""What the game's forms may send. Every error is a sentence for the player. Internal."""

__all__: list[str] = []
