"""The window, its stack of screens, and the player's settings."""
