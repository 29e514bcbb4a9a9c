"""The pages about a finished hand: its review, its luck, its proof and its transcript."""
