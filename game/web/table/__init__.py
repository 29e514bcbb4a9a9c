"""The table, and the requests that change it. Internal."""

__all__: list[str] = []
