"""What every page needs, whatever its feature. Internal."""

__all__: list[str] = []
