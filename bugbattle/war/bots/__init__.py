"""The wargame's bots. `levels` picks a move for each level."""
