"""Prepared positions, and the lessons that start from them."""
