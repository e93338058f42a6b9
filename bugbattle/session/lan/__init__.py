"""A session's link to the other machines at a LAN table.

docs/players/lan.md describes what players see of it.

Only `snapshot`, which does not import `net`, is loaded before a player opens LAN play.
"""
