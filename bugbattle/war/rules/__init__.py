"""What is allowed in a battle, and what each action does.

rules     `WarRules`, which hands each action to one of the modules below
referee   why an action is refused
opening   the starting position, and the secrecy of the muster
moves     carries out a move, bump by bump
fights    resolves the fight at the end of a turn
seizing   sites change hands, and players go out
turns     dice, the order of play, and when the battle is judged
endings   who has won, and the others' places
goals     a mission's goals open, and are met or failed
tasks     how much of a goal's task is done
triggers  a mission's triggers fire
cake      the party battle's points and free bugs
"""
