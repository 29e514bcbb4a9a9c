"""The page on which a visitor chooses their preferences."""
