"""The move that a player is planning for a bug."""

from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.war.analysis.preview import Preview, Target, Wish, plot, preview
from bugbattle.war.model.state import MAX_LEGS, Battle, Bug, Leg, Mode
from bugbattle.war.rules.rules import WarRules

_MODES: dict[Mode, Text] = {
    "crawl": msg_in("way of moving", "Crawl"),
    "jump": msg_in("way of moving", "Jump"),
    "fly": msg_in("way of moving", "Fly"),
    "fall": msg_in("way of moving", "Fall"),
}


class MovePlan:
    def __init__(self, rules: WarRules, battle: Battle, bug: Bug) -> None:
        self.rules, self.battle, self.bug = rules, battle, bug
        self.mobility = rules.mobilities[bug.kind]
        self.waypoints: list[tuple[Leg, ...]] = []  # for each waypoint, the route up to it
        self.mode: Mode | None = None
        self.cling: int | None = None
        self._cached: tuple[Wish, Preview] | None = None

    @property
    def modes(self) -> dict[Mode | None, Text]:
        """The ways in which this bug can move, with their names."""
        best: dict[Mode | None, Text] = {None: msg_in("way of moving", "Best")}
        return best | {mode: name for mode, name in _MODES.items() if self.mobility.can(mode)}

    @property
    def cling_range(self) -> tuple[int, int]:
        """The lowest and the highest level that the bug could get to."""
        heights = [0, *(obstacle.height for obstacle in self.rules.setup.map.obstacles)]
        level, reach = self.bug.level, self.mobility.reach
        return max(min(heights), level - reach), min(max(heights), level + reach)

    @property
    def cling_label(self) -> Text:
        return msg("Cling: auto") if self.cling is None else msg("At {height} mm", height=self.cling)

    def preview(self, target: Target) -> Preview:
        wish = self._wish(target)
        if not (self._cached and self._cached[0] == wish):
            self._cached = wish, preview(self.rules, self.battle, self.bug, wish)
        return self._cached[1]

    def refusal(self, planned: Preview) -> Text | None:
        """The rules allow a move that leads nowhere, but it would waste an action."""
        bug, stop = self.bug, planned.stop
        stays = (stop.x, stop.y, stop.level) == (bug.x, bug.y, bug.level)
        if stays and planned.now.cut and not planned.now.move.bumps:
            return msg("The bug cannot get any nearer to that. Point somewhere else.")
        return None

    def add_waypoint(self, target: Target) -> Text | None:
        """Returns the refusal, if there is one."""
        route, now = plot(self.rules, self.battle, self.bug, self._wish(target))
        if now.cut or len(route.legs) > MAX_LEGS // 2:
            return msg("A waypoint must be somewhere that the bug can get to and stand on this turn.")
        self.waypoints.append(route.legs)
        return None

    def _wish(self, target: Target) -> Wish:
        return Wish(target, self.waypoints[-1] if self.waypoints else (), self.mode, self.cling)
