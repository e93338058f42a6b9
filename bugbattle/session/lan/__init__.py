"""A session's link to the other machines at a LAN table.

docs/players/lan.md describes what players see of it.

Nothing here is imported until a player opens LAN play.
"""
