"""The panels that make a map into a mission."""
