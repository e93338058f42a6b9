"""Saves: their bytes, writing them and opening them."""
