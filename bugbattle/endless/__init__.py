"""The endless chain: one player, rising targets and helper bugs. docs/players/endless.md has its rules."""
