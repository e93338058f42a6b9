"""War of Bugs: maps, races, measuring, route finding, rules, fights and bots. Lengths are millimeters."""
