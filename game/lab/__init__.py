"""Training, fitting, rivals and the arena. No page imports it. Internal."""

__all__: list[str] = []
