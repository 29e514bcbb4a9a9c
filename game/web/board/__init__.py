"""The analysis board: any position, and a finished hand move by move. Internal."""

__all__: list[str] = []
