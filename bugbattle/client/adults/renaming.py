"""The dialogs that rename, merge and delete players."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.common.people.players import delete_player, move_player
from bugbattle.client.common.people.who_plays import WhoPlays, name_refusal
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Answer, Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg, plural
from bugbattle.session.table.seats import MAX_NAME, shortened, shown_as


class RenameDialog(Dialog):
    def __init__(self, window: Window, name: str, renamed: Callable[[str], object]) -> None:
        super().__init__(window)
        self._name, self._typed, self._renamed = name, name, renamed
        self.controls.caret.select_all(name)

    def draw(self, ui: Ui) -> None:
        done, field = self.frame(ui, msg("Change the name"), 440, 130).cut_bottom(58, gap=20)
        refusal = name_refusal(self.window, self._typed, own=self._name)
        submit = partial(self.controls.refuse, "Done") if refusal else self._rename
        change = partial(setattr, self, "_typed")
        ui.field(msg("Name"), field, self._typed, change, limit=MAX_NAME, submit=submit, default=True)
        ui.button(
            msg("Done"), done.place(240, done.h), self._rename, primary=True, default=False, refusal=refusal
        )

    def _rename(self) -> None:
        name = shortened(self._typed)
        if name != self._name:
            move_player(self.window, self._name, name)
        self.close_and(self._renamed, name)


class _MergePicker(WhoPlays):
    adds = False

    def refusal(self, name: str) -> Text | None:
        return msg("Pick the name that is to stay.") if super().refusal(name) else None


def ask_to_merge(window: Window, name: str, merged: Callable[[str], object]) -> None:
    def merge(kept: str) -> None:
        move_player(window, name, kept)
        merged(kept)

    def confirm(kept: str) -> None:
        text = msg(
            "The answers, wins, medals and lessons of {name} are added to those of {kept}, "
            "and the name {name} goes. This cannot be undone.",
            name=shown_as(name),
            kept=shown_as(kept),
        )
        _confirm(window, msg("Merge the two?"), text, msg("Merge"), partial(merge, kept))

    window.push(_MergePicker(window, confirm, msg("Merge into whom?"), taken=[name]))


def ask_to_delete(window: Window, name: str) -> None:
    text = plural(
        "{name} is removed, with {n} answer and all wins, medals and lessons. This cannot be undone.",
        "{name} is removed, with {n} answers and all wins, medals and lessons. This cannot be undone.",
        window.profiles.value.peek(name).answered,
        name=shown_as(name),
    )
    _confirm(window, msg("Delete this player?"), text, msg("Delete"), partial(delete_player, window, name))


class _Confirmation(MessageDialog):
    """Enter and Escape both keep things as they are."""

    def back(self) -> None:
        self.close()


def _confirm(window: Window, title: Text, text: Text, label: Text, do: Callback) -> None:
    window.push(_Confirmation(window, title, text, [Answer(msg("Cancel")), Answer(label, do)]))
