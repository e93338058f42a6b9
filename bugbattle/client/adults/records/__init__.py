"""The children's records as reports, as a file, and joined with those of other computers. No screens."""
