"""Finding the cheapest route for a bug."""
