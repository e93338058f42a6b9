"""Measuring bugs against the ground, with pymunk and shapely.

cells     cuts a map's obstacles into convex cells
terrain   the ground's level under a card, at a point or along a line
walk      follows a route over the terrain, until the bug's reach runs out
measure   turns that into a `Move` in whole millimeters, with its bumps
contact   which cards touch, and which bugs guard a site; all in integers
outlines  plane geometry of obstacles, for drawing and editing maps
"""
