"""Pages that explain the game and the site: rules, variants, glossary, keys and privacy."""
