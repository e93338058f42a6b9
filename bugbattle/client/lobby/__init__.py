"""The screens before a LAN match: the list of tables, joining, and the lobby."""
