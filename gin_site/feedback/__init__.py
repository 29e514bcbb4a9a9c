"""Anonymous messages to the owner. This app knows nothing of games or sessions. Internal."""

__all__: list[str] = []
