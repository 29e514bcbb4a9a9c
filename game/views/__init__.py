"""The game's pages, a module for each part of the site. Internal."""

__all__: list[str] = []
