"""Settings, keys and a game's options."""
