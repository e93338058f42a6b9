"""The screen of the endless chain."""
