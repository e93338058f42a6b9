"""Finding the cheapest route for a bug. Callers start at `routes`.

routes      routes from one spot to a point or a card, and the area within reach
astar       the A* search, and the cost of one straight leg
contours    the graph that is searched: turning points, and the ground between them
time_slice  pauses a long search until the next frame
"""
