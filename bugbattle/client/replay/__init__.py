"""The replay viewer: each game's own screen, with a bar of playback controls under it."""
