"""LAN play: the list of tables, the lobby, and what a party adds to a match."""
