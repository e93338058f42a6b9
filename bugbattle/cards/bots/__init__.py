"""The card game's bots. `choose_move` picks a move for each level."""
