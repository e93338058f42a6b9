"""What all games share: their contract, random numbers, hashing, the match log, saves and messages."""
