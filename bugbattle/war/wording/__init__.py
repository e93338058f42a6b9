"""A battle in words, for the battlefield and for phones."""
