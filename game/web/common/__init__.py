"""What pages of every kind need. Nothing here knows about any one feature."""
