"""The bot protocol, and matches between strategies or outside programs. It is internal."""

__all__: list[str] = []
