"""The hand scorer and the score pad, for two people who play with real cards."""
