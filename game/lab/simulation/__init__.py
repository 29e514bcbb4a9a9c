"""Gin on NumPy arrays, thousands of hands at a time. It needs no PyTorch. Internal."""

__all__: list[str] = []
