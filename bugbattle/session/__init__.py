"""A running match: seats, bots at work and the save; offline, or over the LAN."""
