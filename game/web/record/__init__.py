"""A player's record: their games and statistics, its download and deletion, and recovery codes."""
