"""The card game's bots. `levels` picks a move for each level."""
