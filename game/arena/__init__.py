"""Programs playing each other: the bot protocol, and matches between players. Internal."""

__all__: list[str] = []
