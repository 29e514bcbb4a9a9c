"""The site's pages, with a package for each feature. Their import rules are in pyproject.toml."""
