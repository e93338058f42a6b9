"""Turning the player's clicks into battle actions."""
