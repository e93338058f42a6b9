"""The wargame's computer players. Start at `choose_move`, where each level of bot picks its move.

levels           the random, easy, normal and hard bots
heuristics       the normal bot's greedy choice of attacks and marches
beam_search      the hard bot's beam search over whole turns
evaluation       the hard bot's evaluation function
candidate_moves  the moves that a bot considers for one bug
distances        cached distances and routes from any spot to each site
walls            falling, clinging, and attacking a bug that clings
"""
