"""The house rules and the named variants of the game, and the form for choosing them."""
