"""The coach's facts, in words and pictures. Internal."""

__all__: list[str] = []
