"""The end of a mission: its medals, and what the bugs say."""

from collections.abc import Sequence

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.shell.window import Window
from bugbattle.client.war.campaign import briefing, medals
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.war.campaign.progress import medals_won
from bugbattle.war.model.state import Battle, Setup
from bugbattle.war.rules.goals import goals_of
from bugbattle.war.rules.tasks import progress_of
from bugbattle.war.wording import goal_words

_WIDTH = 860
_STORY = 280  # the most height that the epilogue gets


class MissionResult(ResultScreen):
    def __init__(
        self, window: Window, session: Session, result: Result, battle: Battle, solution: Callback | None
    ) -> None:
        self._setup: Setup = session.table.setup
        self._battle, self._won, self._solution = battle, medals_won(self._setup, battle), solution
        super().__init__(window, session, result, battle.teams or ())

    def throw_confetti(self) -> None:
        if self._won is not None:
            super().throw_confetti()

    def draw(self, ui: Ui) -> None:
        setup, won = self._setup, self._won
        assert setup.story
        lines, tasks = ((), []) if won is None else (setup.story.epilogue, briefing.medal_tasks_of(setup))
        story = min(briefing.lines_height(ui, lines, _WIDTH - 72), _STORY) if won is not None else 60
        whole = ui.box.place(_WIDTH, 280 + story + medals.ROW * len(tasks)).moved(0, 40)
        seats = setup.story.players if won is None else self.result.winners
        looks = [self.looks[seat] for seat in seats]
        self.draw_frame(ui, whole, whole.center[0], looks, crowned=won is not None)
        headline, content = whole.inset(36, 28).cut_top(56)[1].cut_top(56, gap=8)
        buttons, content = content.cut_bottom(62, gap=22)
        words, listing = content.cut_top(story, gap=10)
        ui.text(
            msg("Not this time") if won is None else msg("Well done!"),
            headline,
            46,
            weight=Weight.BLACK,
            align="center",
        )
        if won is None:
            ui.paragraph(self._why_lost(), words, 20, QUIET, align="center", down=0.5)
        else:
            briefing.draw_lines(ui, words, lines, setup)
            width = min(listing.w, 60 + max((ui.measure(task, 16) for task in tasks), default=0))
            medals.draw_medal_list(ui, listing.place(width, listing.h), tasks, won)
        if self.session.link.offline:
            self._draw_ways_on(ui, buttons)
        else:
            self._draw_buttons(ui, buttons)

    def _draw_ways_on(self, ui: Ui, line: Box) -> None:
        lost, home = self._won is None, self.window.home.home_label
        leave = home or msg("Main menu"), "home", self.window.go_home
        again = msg("Try again") if lost else msg("Play again"), "again", self._rematch
        look = (msg("A solution"), "hint", self._solution) if lost and self._solution else None
        ways: Sequence[tuple[Text, str, Callback]] = (
            leave if lost else again,
            look or (msg("See the table"), "eye", self.close),
            again if lost else (msg("Go on"), "play", self._go_on),
        )
        for way, box in zip(ways, line.columns(len(ways), 14), strict=True):
            ui.button(way[0], box, way[2], primary=way is ways[-1], icon=way[1], size=22)

    def _go_on(self) -> None:
        """To where the mission was started, or else to the campaign."""
        self.window.go_home()
        if not self.window.home.home_label:
            self.window.push(self.window.routes.missions(""))

    def _why_lost(self) -> Text:
        setup, battle = self._setup, self._battle
        assert setup.story
        assert setup.mission
        seat = setup.story.players[0]
        if not any(battle.allied(other, seat) for other in battle.alive):
            return msg("Your side is out of the battle.")
        goals = goals_of(setup.mission, battle, seat).items()
        failed = (
            goal for index, goal in goals if not goal.bonus and progress_of(battle).goals[index] == "failed"
        )
        goal = next(failed, None)
        return goal_words.news(setup, goal, "failed") if goal else msg("The other side won first.")
