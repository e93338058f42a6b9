"""What a phone shows of each game, and what its taps do."""
