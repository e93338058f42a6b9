"""Missions on screen: picking one, its briefing, and its result."""
