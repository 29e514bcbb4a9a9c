"""House rules, the named variants, and their form. Internal."""

__all__: list[str] = []
