"""Swarm: the card game in real time, with everyone playing at once."""
