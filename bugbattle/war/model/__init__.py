"""The wargame's data. Saves and the LAN carry it, so its fields keep their names, order and defaults.

maps    a map, and its file
races   a race with its kinds of bug, and its file
state   the setup, the state, a seat's view and the actions
events  what the rules report after an action
"""
