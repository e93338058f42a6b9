"""The wargame's data: maps, races, setup, state, actions and events."""
