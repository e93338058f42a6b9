"""The settings dialog."""

from collections.abc import Callable, Iterator
from functools import partial

from bugbattle.client.common.choices.keys_dialog import KeysDialog
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.settings import GUIDANCE, INTERFACE_SCALES, SPEEDS
from bugbattle.engine.messages import msg

_ROWS = 6  # in each of the two columns


class SettingsDialog(Dialog):
    def draw(self, ui: Ui) -> None:
        done, content = self.frame(ui, msg("Settings"), 1080, 420).cut_bottom(58, gap=18)
        left, right = content.columns(2, 40)
        self._draw_sound(ui, iter(left.rows(_ROWS, 4)))
        self._draw_play(ui, iter(right.rows(_ROWS, 4)))
        ui.button(msg("Done"), done.place(240, done.h), self.close, primary=True)

    def closed(self) -> None:
        self.window.save_settings()

    def _draw_sound(self, ui: Ui, rows: Iterator[Box]) -> None:
        now = self.window.settings
        ui.toggle(msg("Sound"), next(rows), not now.muted, lambda on: self._setter("muted")(not on))
        click = partial(self.window.sounds.play, "click")
        for label, setting, sample in (
            (msg("Volume"), "volume", click),
            (msg("Music"), "music_volume", None),
            (msg("Sound effects"), "sound_volume", click),
        ):
            change = partial(self._set_volume, setting, sample)
            ui.slider(label, next(rows), getattr(now, setting), change, width=260)
        credit = msg("The voice is synthetic. It was made with Piper, from the LJ Speech recordings.")
        ui.slider(
            msg("Voice"), next(rows), now.voice_volume * now.voice, self._set_voice, width=260, tip=credit
        )
        ui.choice(
            msg("Read prompts and buttons"),
            next(rows),
            now.guidance,
            GUIDANCE,
            self._setter("guidance"),
            width=260,
            tip=msg("Children are the players who have a level, and those who have not given a name."),
        )

    def _draw_play(self, ui: Ui, rows: Iterator[Box]) -> None:
        now = self.window.settings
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
        keys = next(rows).inset(8, 6).cut_right(260)[0]
        ui.button(msg("Change keys"), keys, lambda: self.window.push(KeysDialog(self.window)), icon="pencil")

    def _setter(self, setting: str) -> Callable[[object], None]:
        def change(value: object) -> None:
            setattr(self.window.settings, setting, value)
            self.window.apply_settings()

        return change

    def _set_voice(self, volume: float) -> None:
        self.window.settings.voice = True
        self._set_volume("voice_volume", partial(self.window.voice.say, msg("Hello!")), volume)

    def _set_volume(self, setting: str, sample: Callback | None, volume: float) -> None:
        """Play the sample at each tenth, so that the player hears what is being set."""
        step_crossed = round(volume * 10) != round(getattr(self.window.settings, setting) * 10)
        self._setter(setting)(volume)
        if sample and step_crossed:
            sample()
