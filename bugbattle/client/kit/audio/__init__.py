"""Sound effects, music, and the voice that reads aloud."""
