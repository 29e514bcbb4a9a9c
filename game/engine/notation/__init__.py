"""Reads and writes positions and hands as text. Not part of the public Python interface."""
