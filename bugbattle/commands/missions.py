"""`bugbattle missions`: a JSON line for each mission and puzzle that `--mission` can name."""

from bugbattle.engine.system.output import emit, warn
from bugbattle.war.campaign.library import CAMPAIGNS, MISSIONS, every_mission


def run() -> None:
    for id_, mission, campaign in every_mission().values():
        goal = next((goal.task.__struct_config__.tag for goal in mission.players_goals if goal.wins), "seize")
        emit(name=id_, title=mission.name, campaign=campaign, goal=goal, players=len(mission.players))
    for fault in (*MISSIONS.faults(), *CAMPAIGNS.faults()):
        warn(fault.message)
