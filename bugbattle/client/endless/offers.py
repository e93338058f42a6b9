"""The choice of a helper between two rounds."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.endless.panels import draw_helper
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.inputs import Digit
from bugbattle.client.kit.theme import GOOD, INK, QUIET, SUN, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.endless.helpers import Member, Team
from bugbattle.endless.model import SWAPS_FOR_PASSING, Move, Pass, Pick, State
from bugbattle.engine.messages import Text, in_turn, msg, plural

PROMPT = msg("Round won! Pick a helper.")
_WHO_LEAVES = msg("Your team is full. Who leaves?")


def draw_offers(ui: Ui, area: Box, state: State, choose: Callable[[Move], object]) -> None:
    heading, rest = area.place(min(area.w, 900), min(area.h, 400)).cut_top(52, gap=8)
    footer, row = rest.cut_bottom(48, gap=14)
    ui.title(PROMPT, heading.center, 40)
    ui.keep_readable(heading)
    for number, (offer, box) in enumerate(
        zip(state.offers, row.columns(len(state.offers), 18), strict=True), 1
    ):
        press = partial(choose, Pick(offer.species))
        control = Control(f"offer-{number}", box, press, hotkey=Digit(number), default=number == 1)
        control.label = in_turn(offer.helper.name, offer.power)
        _draw_offer(ui, offer, ui.pad(control, radius=22))
    passing, news = footer.cut_right(290, gap=14)
    label = plural("No helper: +{n} swap", "No helper: +{n} swaps", SWAPS_FOR_PASSING)
    ui.button(label, passing, partial(choose, Pass()), id="Pass", icon="cards")
    if state.chains_left:
        spare = plural("{n} chain to spare: +{n} swap", "{n} chains to spare: +{n} swaps", state.chains_left)
        ui.pill(spare, news.center, 19, INK, SUN, "chain")


def _draw_offer(ui: Ui, offer: Member, face: Box) -> None:
    picture, rest = face.inset(16, 12).cut_top(116, gap=2)
    name, power = rest.cut_top(34, gap=2)
    draw_helper(ui, offer, picture.center, 112)
    ui.text(offer.helper.name, name, 26, weight=Weight.BLACK, align="center")
    ui.paragraph(offer.power, power, 19, align="center")
    if offer.level > 1:
        ui.pill(msg("Level up"), (face.x + 56, face.y + 28), 15, GOOD, WHITE)


class MakeRoom(Dialog):
    """Asks which helper of a full team leaves."""

    def __init__(self, window: Window, team: Team, species: str, choose: Callable[[Move], object]) -> None:
        super().__init__(window)
        self._team, self._new, self._choose = team, Member(species), choose

    @property
    def narration(self) -> Text:
        return _WHO_LEAVES

    def draw(self, ui: Ui) -> None:
        content = self.frame(ui, _WHO_LEAVES, 820, 48 + 86 * len(self._team))
        joining, rows = content.cut_top(40, gap=12)
        line = msg("{name} joins: {power}", name=self._new.helper.name, power=self._new.power)
        ui.text(line, joining, 19, QUIET, align="center")
        for member, row in zip(self._team, rows.rows(len(self._team), 10), strict=True):
            press = partial(self.close_and, self._choose, Pick(self._new.species, member.species))
            picture, words = ui.pad(Control(member.species, row, press)).inset(10, 8).cut_left(84, gap=10)
            draw_helper(ui, member, picture.at(0.38, 0.5), 60)
            name, power = words.rows(2)
            ui.text(member.helper.name, name, 22, weight=Weight.BLACK)
            ui.text(member.power, power, 18, QUIET, Weight.BOLD)
