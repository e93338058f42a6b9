"""Sound effects, and the voice that reads aloud."""
