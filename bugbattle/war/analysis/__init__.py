"""Read-only questions about a position, shared by screens and bots.

steering        a route to a point or a card, and this turn's part of it
preview         what a move would do: its bumps, its fight, and the sites that it takes
fight_forecast  the best way to share out an attack, and who would die
attack_odds     the expected gain of an attack next turn, over all throws
threats         which enemies can reach a site, and their chance of taking it
sides           who is whose rival, and which allies are left
default_army    ready-made armies, and where they stand
"""
