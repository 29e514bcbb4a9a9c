"""The analysis board, which shows any position, or a finished hand move by move."""
