"""The settings dialog."""

from collections.abc import Callable

from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.settings import INTERFACE_SCALES, SPEEDS
from bugbattle.engine.messages import msg


class SettingsDialog(Dialog):
    def draw(self, ui: Ui) -> None:
        now = self.window.settings
        done, content = self.frame(ui, msg("Settings"), 560, 515).cut_bottom(58, gap=18)
        rows = iter(content.rows(8, 4))
        ui.toggle(msg("Sound"), next(rows), not now.muted, lambda on: self._setter("muted")(not on))
        ui.slider(msg("Volume"), next(rows), now.volume, self._set_volume, width=260)
        voiceless = (
            None
            if self.window.voice.command
            else msg("This computer has no voice. On Linux, install espeak-ng.")
        )
        ui.toggle(
            msg("Read cards aloud"),
            next(rows),
            now.voice and not voiceless,
            self._setter("voice"),
            refusal=voiceless,
        )
        ui.choice(msg("Game speed"), next(rows), now.speed, SPEEDS, self._setter("speed"), width=260)
        ui.toggle(
            msg("End turns for me"),
            next(rows),
            now.auto_end_turn,
            self._setter("auto_end_turn"),
            tip=msg("At cards, your turn ends by itself when you have nothing left to play."),
        )
        explanation = msg("Cards and pieces appear in their places, without flying there.")
        ui.toggle(
            msg("Reduced motion"),
            next(rows),
            now.reduced_motion,
            self._setter("reduced_motion"),
            tip=explanation,
        )
        ui.choice(
            msg("Interface size"),
            next(rows),
            now.interface_scale,
            INTERFACE_SCALES,
            self._setter("interface_scale"),
            width=260,
            tip=msg("In the smallest window, all three are the same."),
        )
        ui.toggle(
            msg("Full screen"),
            next(rows),
            now.full_screen,
            self._setter("full_screen"),
            tip=msg("Or press {key}.", key=inputs.full_screen_name()),
        )
        ui.button(msg("Done"), done.place(240, done.h), self.close, primary=True)

    def closed(self) -> None:
        self.window.save_settings()

    def _setter(self, setting: str) -> Callable[[object], None]:
        def change(value: object) -> None:
            setattr(self.window.settings, setting, value)
            self.window.apply_settings()

        return change

    def _set_volume(self, volume: float) -> None:
        step_crossed = round(volume * 10) != round(self.window.settings.volume * 10)
        self._setter("volume")(volume)
        if step_crossed:
            self.window.sounds.play("click")
