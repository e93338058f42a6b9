"""The short scenes that mark what happens: dice, fights, building and seizing."""
