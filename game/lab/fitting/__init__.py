"""Fits the principles' weights to the expert's choices. No page imports it."""
