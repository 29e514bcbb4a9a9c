"""The computer's levels. Each is a function from one player's view of the table to a legal move."""
