"""The site's pages, with one package for each feature. pyproject.toml says which imports which."""
