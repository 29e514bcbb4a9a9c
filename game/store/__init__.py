"""Between the database and the engine. docs/storage.md has the format. Internal."""

__all__: list[str] = []
