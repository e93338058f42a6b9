"""The main menu, the match setup and the list of saved matches."""
