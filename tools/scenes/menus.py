"""The gallery's scenes of the menus."""

from tools.scenes.registry import Scenes

SCENES = Scenes()
PLAYERS_TEXT = (
    *("Player", "Buzz", "Dot", "Flit", "Hop", "Zip", "Nib", "Glow", "Twig"),
    *("English", "Deutsch", "Español"),  # each language goes by its own name
)

SCENES.clicks("menu")
SCENES.clicks("settings", "Settings")
SCENES.clicks("setup-cards", "Play Bug Battle")
SCENES.clicks(
    "setup-cards-8", "Play Bug Battle", *["Add a player"] * 6, "Seat 2: next", "Seat 3: next", "Little bugs"
)
SCENES.clicks("setup-war", "Play War of Bugs")
SCENES.clicks("setup-swarm", "Play Bug Battle", "Swarm", "Remove seat 2")
SCENES.clicks("setup-avatar", "Play Bug Battle", "Bug of seat 1")
SCENES.clicks("setup-teams", "Teams", "Two teams", after=SCENES["setup-cards-8"])


SCENES.clicks("language", "Language")
