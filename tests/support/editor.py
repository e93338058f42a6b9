"""Using the editor as a player does, with points given on the map."""

import contextlib

import pygame

from bugbattle.client.menus.main import MainMenu
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.screen import open_editor
from tools.scenes.driver import Driver


class Mapmaker(Driver):
    def open(self, map_, path=None):
        if not self.window.screens:
            self.window.push(MainMenu(self.window))
        open_editor(self.window, Document(map_, path))
        self.wait()
        return self

    @property
    def editor(self):
        return self.window.screens[1]

    @property
    def map(self):
        return self.editor.commands.map

    @property
    def selected(self):
        return self.editor.commands.selected

    def at(self, point, z=None):
        """Where a point shows: on the ground there, unless a height is given."""
        self.wait()
        camera = self.editor.commands.camera
        return camera.to_screen(point, max(0, camera.relief.level_at(*point)) if z is None else z)

    def tap(self, *points):
        for point in points:
            self.click(self.at(point))

    def drag_on_map(self, start, end, z=None):
        """A drag stays at the height at which it began."""
        self.wait()
        z = max(0, self.editor.commands.camera.relief.level_at(*start)) if z is None else z
        self.drag(self.at(start, z), self.at(end, z))

    def enter(self, label, value):
        self.fill(label, "")
        for character in str(value):
            self.write(character)
        self.press(pygame.K_RETURN)

    def command(self, *keys):
        self.press(*keys, mod=pygame.KMOD_CTRL)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))

    def wait_for_text(self, words):
        self.wait_until(lambda: words in self.text, step=0.05)

    @contextlib.contextmanager
    def shift(self):
        pygame.key.set_mods(pygame.KMOD_SHIFT)
        try:
            yield
        finally:
            pygame.key.set_mods(0)
