"""Missions and campaigns from files: their setups, problems, solutions and a player's progress."""
