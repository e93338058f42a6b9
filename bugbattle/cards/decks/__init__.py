"""The decks that can be played, and their files."""
