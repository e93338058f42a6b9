"""The picture of a map: its surface, its obstacles with their walls and shadows, and their labels."""
