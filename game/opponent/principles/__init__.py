"""Named principles of play, each with a number and facts for any move. See docs/computer.md."""

__all__: list[str] = []
