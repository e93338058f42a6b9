"""Gamepads: what their buttons and sticks do, and how those are drawn."""
