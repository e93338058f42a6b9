"""What is kept about each player on this computer, and the files that two copies of the game can share."""
