"""How the computer plays. A player is a function from a seat's view to a legal move. Internal."""

__all__: list[str] = []
