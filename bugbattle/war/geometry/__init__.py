"""Measuring bugs against the ground, with pymunk and shapely."""
