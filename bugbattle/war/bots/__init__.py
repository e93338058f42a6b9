"""The wargame's computer players. Start at `choose_move`, where each level of bot picks its move.

levels           the table of levels: each one's planner, and its mistakes
outlook          what both planners share: the target, the lead, and each site's worth
objectives       what a mission's goals, or Cake, add to a bot's aims
errands          spots that a goal wants some bugs at
heuristics       the greedy planner, up to `hard`
shopping         which bug the greedy planner buys
beam_search      the search over whole turns, for `expert`
evaluation       the search's evaluation function
candidate_moves  the moves that a bot considers for one bug
distances        cached distances and routes from any spot to each site
armies           the army that a bot musters
reasons          why an action is good, for a hint
random_bot       the `random` level
"""
