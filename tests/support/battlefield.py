"""Playing War of Bugs through the mouse, for tests."""

import pygame
from msgspec.structs import replace

from bugbattle.client.war.battlefield.field.piece_painter import bug_control
from bugbattle.client.war.battlefield.input.prompts import ShareDialog
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.engine.saves import Player
from bugbattle.war.game import WAR
from bugbattle.war.rules.rules import WarRules
from tools.scenes import staging


def with_rules(skirmish, **fields):
    """The test position with other fields in its setup, such as teams."""
    skirmish.rules = WarRules(replace(skirmish.rules.setup, **fields))
    skirmish.battle.teams = skirmish.rules.setup.teams
    return skirmish


class BattleDriver:
    """Adds the moves of a battle to the window's driver."""

    def __init__(self, driver, ids=None):
        self.driver, self.screen, self.ids = driver, driver.screen, ids or {}
        self.wait()

    @classmethod
    def of(cls, driver, skirmish, people=1):
        """At a test position, with bots in the seats that are left."""
        rules, names = skirmish.rules, ("Blue", "Red", "Green", "Yellow")
        bots = [Player(name, bot="normal") for name in names[people : rules.seats]]
        session = staging.staged(WAR, rules.setup, skirmish.state, names[:people], bots)
        driver.window.push(Battlefield(driver.window, session))
        return cls(driver, skirmish.ids)

    @property
    def battle(self):
        return self.screen.scene.battle

    def bug(self, name):
        return self.battle.find(self.ids.get(name, name))

    def where(self, name):
        bug = self.bug(name)
        return bug.x, bug.y, bug.level

    def wait(self):
        """Wait until the screen needs a person's input."""
        screen, battle_input = self.screen, self.screen.battle_input
        self.driver.wait(0.1)
        self.driver.wait_until(
            lambda: (
                battle_input.in_turn
                or battle_input.answering
                or battle_input.builder
                or battle_input.handing_to is not None
                or not screen.on_top
                or (screen.ready and self.battle.ending)
            )
        )
        self.driver.wait(0.1)

    def target(self, what):
        """A bug's name, a control's id, or a point of the map."""
        if isinstance(what, tuple):
            return self.screen.camera_input.camera.on_ground(what)
        return bug_control(self.bug(what)) if self.bug(what) else what

    def click(self, *targets):
        for what in targets:
            self.driver.click(self.target(what))
            self.wait()

    def select(self, name):
        """A bug in a stack is picked from its fan."""
        bug = self.bug(name)
        shown = self.driver.find(bug_control(bug)).box.center
        self.driver.hover(shown)
        fanned = f"{bug_control(bug)} in its stack"
        self.driver.click(fanned if fanned in self.driver.controls else shown)
        assert self.screen.battle_input.aim.bug == bug

    def move(self, name, *targets):
        """All targets but the last are waypoints."""
        self.select(name)
        self.driver.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=0)
        self.click(*targets[:-1])
        self.driver.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)
        self.click(targets[-1])
        if self.driver.can_press("Go ahead"):
            self.click("Go ahead")

    def end_turn(self):
        if self.driver.can_press("On to bugs"):
            self.click("On to bugs")
        self.click("End turn")
        if self.driver.can_press("Keep playing"):
            self.click("End turn")

    def fight(self):
        self.end_turn()
        if isinstance(self.driver.screen, ShareDialog):
            self.click("Fight!")
