"""What any game is: the contract, random numbers, hashing, the match log and its files."""
