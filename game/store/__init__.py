"""Loads the engine's values from the database and saves them. docs/storage.md has the formats."""
