"""Measures the balance of the shipped races. `__main__` has the commands.

races        whether a race, a start or the first move is favored
chart        the picture of those figures
best_reply   the search for a race's best army
army_report  the judgement of what that search found
"""
