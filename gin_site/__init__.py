"""The Django project. Its public parts are commands, routes and environment variables."""

__all__: list[str] = []
