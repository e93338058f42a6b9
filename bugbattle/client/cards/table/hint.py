"""The table's hint: waits for a bot's suggestion, and points at the control that carries it out."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future

from bugbattle.cards.deck import Card
from bugbattle.cards.model import Action
from bugbattle.cards.wording import instruction
from bugbattle.client.cards.table.control_ids import control_for
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.messages import Text, msg


class CardHint:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._pending: Future[Action] | None = None
        self._shown: Action | None = None

    def request(self, ask_bot: Callable[[], Future[Action]]) -> None:
        self._pending = self._pending or ask_bot()

    def poll(self) -> Action | None:
        """Returns the suggestion in the frame in which it arrives."""
        if not (self._pending and self._pending.done()):
            return None
        answer, self._pending = self._pending, None
        return None if answer.exception() else answer.result()

    def show(self, action: Action) -> None:
        self._shown = action
        self._screen.controls.point_out(control_for(action))
        self._screen.redraw()

    def clear(self) -> None:
        """Also drops a suggestion that is still being computed, since it is for an earlier position."""
        self._pending = self._shown = None

    def draw(self, ui: Ui, cards: Mapping[str, Card], names: Sequence[Text]) -> None:
        if self._shown and (target := ui.controls.all.get(control_for(self._shown))):
            ui.tooltip(Tip(instruction(self._shown, cards, names), msg("Hint")), target.box)
