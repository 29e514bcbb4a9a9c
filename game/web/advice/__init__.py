"""Puts the coach's advice into sentences and small pictures of cards."""
