"""The screen on which a player makes a race."""
