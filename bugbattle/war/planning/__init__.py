"""What a person is putting together before it becomes an action, at the battlefield or on a phone.

army   a race, its bugs and their spots
move   a bug's route, with its waypoints
shop   what a base can buy
split  how the fighters' attack is shared out
"""
