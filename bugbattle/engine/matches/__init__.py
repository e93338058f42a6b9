"""A match of any game: its log, its clock, its replay, and bots that play it out."""
