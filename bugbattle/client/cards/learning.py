"""The dialog for a player's learning options."""

from functools import partial

from bugbattle.client.kit.theme import PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import msg

_OPTIONS = (
    (
        "name_cards",
        msg("Name each card"),
        msg("Your cards hide their names. You pick the name before you play one."),
    ),
    (
        "give_reasons",
        msg("Say why it matches"),
        msg("You pick what matches, or type a sum’s result, before you play a card."),
    ),
    (
        "highlights",
        msg("Show playable cards"),
        msg("They rise and glow. Switch this off to find them yourself."),
    ),
)


class LearningDialog(Dialog):
    def __init__(self, window: Window, name: str) -> None:
        super().__init__(window)
        self.name = name
        self.learning = window.profiles.value.of(name).learning

    def draw(self, ui: Ui) -> None:
        done, content = self.frame(ui, msg("Learning for {name}", name=self.name), 640, 400).cut_bottom(
            58, gap=14
        )
        note, content = content.cut_bottom(50)
        for (option, label, help_), row in zip(_OPTIONS, content.rows(len(_OPTIONS), 8), strict=True):
            switch, words = row.cut_top(46)
            ui.toggle(label, switch, getattr(self.learning, option), partial(setattr, self.learning, option))
            ui.text(help_, words.inset(8, 0).cut_top(24)[0], 17, QUIET, Weight.BOLD)
        ui.rounded(note, PAPER, 12)
        ui.text(
            msg("A wrong answer costs one card, and comes back sooner."),
            note,
            18,
            align="center",
            icon="learn",
        )
        ui.button(msg("Done"), done.place(240, done.h), self.close, primary=True)

    def closed(self) -> None:
        self.window.profiles.save()
