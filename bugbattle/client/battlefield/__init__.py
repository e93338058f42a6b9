"""The screen of War of Bugs."""
