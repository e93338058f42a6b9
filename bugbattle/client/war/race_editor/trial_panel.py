"""The race's bot trial: running it in a worker, and saying what came of it."""

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, NOTICE, QUIET, TEAL, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.background import Background, Job
from bugbattle.engine.messages import Text, content, msg
from bugbattle.war import library
from bugbattle.war.model.races import Race
from bugbattle.war.race_making import trial

_VERDICTS: dict[trial.Verdict, Text] = {
    "far-too-weak": msg("Far too weak. Add a strong bug, or lower its prices."),
    "weak": msg("A little weak. Make one bug cheaper."),
    "fair": msg("About as strong as the others."),
    "strong": msg("A little strong. Make its best bug dearer."),
    "far-too-strong": msg("Far too strong. Raise its prices, or lower its numbers."),
}


class TrialPanel:
    def __init__(self) -> None:
        self.points: list[float] = []  # for each battle so far
        self._tried: Race | None = None
        self._jobs: list[Job] = []  # empty unless it is running
        self._background = Background()

    def update(self, seconds: float) -> bool:
        """Returns whether a battle has ended."""
        if not (self._jobs and self._background.update(self._jobs, seconds)):
            return False
        self.points = [each for each in self._background.answers.values() if each is not None]
        if self._background.failure or len(self.points) == len(self._jobs):
            self.stop()
        return True

    def stop(self) -> None:
        self._jobs = []
        self._background.close()

    def draw(self, ui: Ui, box: Box, race: Race, fault: Text | None) -> None:
        ui.panel(box)
        heading, rest = box.inset(16).cut_top(32, gap=6)
        button, rest = rest.cut_bottom(48, gap=10)
        ui.text(msg("Is it fair?"), heading, 23, weight=Weight.BLACK, align="center")
        if self._jobs:
            ui.button(msg("Stop"), button, self.stop, size=19)
        else:
            ui.button(
                msg("Let bots try it"), button, lambda: self._begin(race), icon="bot", refusal=fault, size=19
            )
        if self._background.failure:
            ui.paragraph(
                msg("A battle could not be played: {reason}", reason=self._background.failure), rest, 18
            )
        elif self._tried and (self._jobs or self.points):
            self._draw_results(ui, rest, changed=not trial.plays_alike(race, self._tried))
        else:
            about = msg(
                "Bots play {count} battles between your race and the game’s own. "
                "A fair race wins about half of them.",
                count=trial.BATTLES,
            )
            ui.paragraph(about, rest, 18, QUIET, align="center", down=0.3)

    def _begin(self, race: Race) -> None:
        self._tried, self.points, self._background = race, [], Background()
        self._jobs = [Job(trial.battle, (race, number)) for number in range(trial.BATTLES)]

    def _draw_results(self, ui: Ui, box: Box, *, changed: bool) -> None:
        played, rivals = len(self.points), library.races().values()
        table, box = box.cut_top(44 * len(rivals), gap=8)
        for rival, row in zip(rivals, table.rows(len(rivals), 6), strict=True):
            points = [each for number, each in enumerate(self.points) if trial.rival_in(number) is rival]
            words, bar = row.cut_top(24, gap=2)
            count, name = words.cut_right(84)
            ui.text(msg("Against {race}", race=content(rival.name)), name, 16)
            ui.text(
                msg("{won} of {played}", won=points.count(1), played=len(points)), count, 16, align="right"
            )
            ui.meter(bar, sum(points) / max(1, len(points)), TEAL)
        if self._jobs:
            words, bar = box.place(box.w, 50).cut_top(30, gap=4)
            ui.text(
                msg("Battle {number} of {total}", number=played + 1, total=len(self._jobs)),
                words,
                18,
                align="center",
            )
            ui.meter(bar, played / len(self._jobs))
            return
        total, box = box.cut_top(32)
        caveat, words = box.cut_bottom(66)
        won = msg("It won {won} of {played} battles.", won=self.points.count(1), played=played)
        ui.text(won, total, 19, weight=Weight.BLACK, align="center")
        if played < trial.BATTLES:
            ui.paragraph(
                msg("The trial was stopped, so it is too early to tell."), words, 18, QUIET, align="center"
            )
            return
        verdict = trial.verdict(self.points)
        ui.paragraph(
            _VERDICTS[verdict], words, 19, GOOD if verdict == "fair" else NOTICE, align="center", down=0.5
        )
        spread = int(trial.luck(played) * played)
        luck = msg(
            "A fair race wins {fewest} to {most}, depending on its luck.",
            fewest=played // 2 - spread,
            most=played // 2 + spread,
        )
        note = msg("The race has changed since.") if changed else luck
        ui.paragraph(note, caveat, 16, NOTICE if changed else QUIET, align="center", down=0.5)
