"""What is allowed in a battle, and what each action does.

rules    `WarRules`, which hands each action to one of the modules below
referee  why an action is refused
moves    carries out a move, bump by bump
fights   resolves the fight at the end of a turn
seizing  sites change hands, and players go out
turns    dice, the order of play, and the end of the battle
"""
