"""The guided first hand, the lessons, and a page for each principle. Internal."""

__all__: list[str] = []
