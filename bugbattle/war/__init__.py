"""War of Bugs, without any screen. Lengths are millimeters.

game          the `Game` that sessions and commands use
options       what can be chosen for a battle
new_setup     makes a setup from the options
library       the shipped maps and races, and the player's own
setup_checks  validates a setup from a save or a peer
playtest      bot battles that test a map
model/        the data: maps, races, goals, setup, state, actions and events
rules/        what is allowed and what happens; `rules.fights` resolves a fight
geometry/     how far a bug gets along a given route, and what it touches
routing/      finds the cheapest route, with A*
analysis/     previews and odds, for screens and bots
bots/         the computer players; `bots.choose_move` picks a move
mapping/      editing, generating and checking maps
missions/     prepared positions and lessons
"""
