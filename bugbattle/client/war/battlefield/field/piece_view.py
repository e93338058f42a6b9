"""Draws the sites and bugs. Each is a control, for the mouse and the keyboard alike."""

import math
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, GLOW, INK, NOTICE, SHADOW, SUN, TEAMS, WHITE
from bugbattle.client.kit.tweens import ease
from bugbattle.client.kit.ui import Ui
from bugbattle.client.kit.zooming import Zooming
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.field import tape
from bugbattle.client.war.battlefield.field.stacks import BugStack, fan_out, stacks_of
from bugbattle.client.war.battlefield.scene import BattleScene, Clash, Drop, Pop, Travel, Wounds, toward
from bugbattle.client.war.board import Camera, pieces, site_picture
from bugbattle.engine.messages import Text, msg
from bugbattle.war.analysis.preview import Preview
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.maps import SITE
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules.moves import in_question

_READY = "#fff3a8"  # the theme's glow hardly shows on wood
_OVERHANG = 100  # millimeters: no part of a stack is drawn further from its center
_GUARD_SCALE = 0.72  # guards are drawn small, so that their site shows


class Highlights(NamedTuple):
    ready: Collection[Card] = ()  # these glow, and Tab stops at them
    selected: Card | None = None
    aiming: bool = False  # Tab then stops at sites and enemies too
    endangered: Collection[Site] = ()


class BugPose(NamedTuple):
    at: Point
    lift: float = 0  # from 0 on the ground to 1 in the air
    tilt: float = 0
    opacity: float = 1


def bug_control(bug: Bug) -> str:
    return f"Bug {bug.id}"  # untranslated: a control's id


def site_control(index: int) -> str:
    return f"Site {index}"  # untranslated: a control's id


class PieceView:
    def __init__(
        self, scene: BattleScene, camera: Camera, pick: Callable[[Card], None], budget: FrameBudget
    ) -> None:
        self.scene, self.camera, self._pick = scene, camera, pick
        self.pointed: Card | None = None  # as of the latest frame
        self.cards: dict[str, Card] = {}  # by their controls' ids
        self._stacks: tuple[Battle, list[BugStack]] | None = None
        self.zooming = Zooming(budget)
        self._fan: tuple[Point, Box] | None = None  # the open stack's point, and its tray

    def box_of(self, card: Card) -> Box:
        return self.camera.card((card.x, card.y), card.size)

    def draw(self, ui: Ui, highlights: Highlights, progress: float) -> None:
        battle, self.pointed, self.cards = self.scene.battle, None, {}
        self.zooming.begin(self.camera.pixels_per_mm)
        if not (self._stacks and self._stacks[0] is battle):
            self._stacks = battle, stacks_of(battle)
        for index, site in enumerate(battle.sites):
            if site.owner is not None or not site.is_artefact:
                self._draw_site(ui, index, site, highlights)
        loose = self._drawn_apart(highlights)
        left, top, width, height = self.camera.visible.inset(-_OVERHANG)
        for stack in self._stacks[1]:
            if 0 < stack.x - left < width and 0 < stack.y - top < height:
                self._draw_stack(ui, stack, [bug for bug in stack.bugs if bug.id not in loose], highlights)
        for bug in battle.bugs:
            if bug.id in loose:
                self._draw_bug(ui, bug, self._pose(bug, progress), highlights)
        self._draw_effect(ui, progress)

    def draw_fan(self, ui: Ui, highlights: Highlights) -> None:
        """Spread out the stack that is pointed at. The tray stays for as long as the pointer is on it."""
        assert self._stacks
        kept = self._fan[0] if self._fan and self._fan[1].holds(ui.controls.pointer) else None
        self._fan = None
        for stack in self._stacks[1] if self.scene.effect is None else ():
            site = None if stack.site is None else self.scene.battle.sites[stack.site]
            wanted = (stack.x, stack.y) == kept if kept else self.pointed in (site or 0, *stack.bugs)
            # The tray would hide the route, so while aiming it opens only to offer another ready bug.
            helpful = not highlights.aiming or any(
                bug in highlights.ready and bug != highlights.selected for bug in stack.bugs
            )
            if wanted and stack.fans and helpful:
                ready = [self.box_of(card) for card in highlights.ready if card not in (site, *stack.bugs)]
                tray, cells = fan_out(
                    len(stack.bugs), self.box_of(site or stack.bugs[0]), self.camera.box, ui.needed, ready
                )
                ui.keep_clear(tray)
                self._fan = (stack.x, stack.y), tray
                ui.panel(tray, radius=14)
                ui.area("Stack", tray)
                for bug, cell in zip(stack.bugs, cells, strict=True):
                    control = Control(
                        f"{bug_control(bug)} in its stack", cell, partial(self._pick, bug), focusable=False
                    )
                    self.cards[control.id] = bug
                    if ui.add(control):
                        self.pointed = bug
                        ui.rounded(cell, GLOW, 10)
                    zoom = min(cell.w / 56, 1.1) * ui.scale
                    ui.stamp(
                        pieces.piece(
                            self.scene.rules.kinds[bug.kind], TEAMS[bug.owner], zoom, self._spent(bug)
                        ),
                        cell.center,
                    )
                return

    def close_fan(self) -> None:
        self._fan = None

    def with_fan(self, card: Card) -> Box:
        """What a tooltip about this card should keep clear of."""
        box = self.box_of(card).inset(0, -36)
        tray = self._fan[1] if self._fan else box
        top = min(box.y, tray.y)
        return box._replace(y=top, h=max(box.bottom, tray.bottom) - top)

    def draw_preview(self, ui: Ui, aim: Aim, preview: Preview) -> None:
        """Where the selected bug would end, who could stop it, and who would die."""
        bug, stop = aim.bug, preview.stop
        for legs in aim.waypoints:
            ui.disc(self.camera.to_screen((legs[-1].x, legs[-1].y)), 15, WHITE, INK, 2)
        ghost = self.draw_ghost(ui, bug, (stop.x, stop.y))
        tape.draw_climbs(ui, self.camera, bug, preview, self.scene.rules.setup.step)
        for enemy in (enemy for risk in preview.risks for enemy in risk.enemies):
            ui.pill("!", self.box_of(enemy).at(0.5, 0), 15, NOTICE, WHITE)
            ui.keep_clear(self.box_of(enemy))
        ui.keep_clear(*(site for site in map(self.box_of, aim.battle.sites) if site.overlap(ghost.inset(-8))))
        for dead in preview.outcome.dead:
            at = (ghost if dead.id == bug.id else self.box_of(dead)).center
            ui.disc(at, 26, NOTICE, CREAM, 2)
            ui.icon("cross", at, 16, WHITE)
        # The tooltip keeps clear of the tape, and of what is pointed at if that is near.
        pointed = Box.around(ui.controls.pointer, 64 * self.camera.zoom)
        near = [pointed] if ghost.inset(-220, -130).holds(pointed.center) else []
        boxes = [self.box_of(bug), ghost, *near]
        top, bottom = min(box.y for box in boxes) - 8, max(box.bottom for box in boxes) + 30
        ui.tooltip(self.scene.text.move_tip(aim.battle, bug, preview), ghost._replace(y=top, h=bottom - top))

    def draw_ghost(self, ui: Ui, bug: Bug, at: Point, opacity: float = 0.72) -> Box:
        ui.stamp(self._picture(bug, 1, spent=False), self.camera.to_screen(at), opacity)
        return self.camera.card(at, bug.size)

    def _picture(self, bug: Bug, size: float, spent: bool) -> Surface:
        def render() -> Surface:
            kind = self.scene.rules.kinds[bug.kind]
            return pieces.piece(kind, TEAMS[bug.owner], self.camera.pixels_per_mm * size, spent)

        return self.zooming.picture((bug.kind, bug.owner, size, spent), render)

    def _drawn_apart(self, highlights: Highlights) -> set[int]:
        """The bugs that are drawn by themselves, on top and at full size, whatever stack they are in."""
        battle, loose = self.scene.battle, set[int]()
        match self.scene.effect:
            case Travel(bug) | Drop(bug):
                loose.add(bug)
            case Clash(lunges):
                loose.update(lunges)
            case Wounds(damage, dead):
                loose.update(damage, dead)
        if isinstance(highlights.selected, Bug):
            loose.add(highlights.selected.id)
        return loose | ({battle.pending.move.bug} if battle.pending else set())

    def _draw_site(self, ui: Ui, index: int, site: Site, highlights: Highlights) -> None:
        box = self.box_of(site)
        if not box.inset(-60).overlap(ui.visible):
            return
        self._register(ui, site_control(index), site, box, highlights)
        if site in highlights.endangered:
            ui.glow(box, 8, NOTICE, 7)
        elif site in highlights.ready or site == highlights.selected:
            ui.glow(box, 8, WHITE if site == highlights.selected else _READY, 5)
        tint, look = None, ""
        if site.owner is not None:
            setup, race = self.scene.rules.setup, self.scene.battle.races[site.owner]
            tint, look = (
                TEAMS[site.owner],
                setup.races[setup.suggested[site.owner] if race is None else race].art,
            )
        render = partial(site_picture, site.tier, ui.px(SITE[0] * self.camera.zoom), tint, look)
        ui.stamp(self.zooming.picture((site.tier, site.owner, look), render), box.center)
        if site in highlights.endangered:
            ui.pill(msg("In danger!"), (box.center[0], box.y - 16), 14, NOTICE, WHITE)
        elif site.money:
            ui.pill(str(site.money), (box.x + 4, box.bottom + 3), 13, CREAM, INK, "coin")

    def _draw_stack(self, ui: Ui, stack: BugStack, bugs: list[Bug], highlights: Highlights) -> None:
        if len(bugs) > 1:
            bugs.sort(key=lambda bug: bug in highlights.ready)  # whoever can still act lies on top
        for bug in bugs:
            if stack.site is None:
                self._draw_bug(ui, bug, BugPose((bug.x, bug.y)), highlights)
            else:
                self._draw_bug(
                    ui,
                    bug,
                    BugPose((bug.x + 28, bug.y + 18)),
                    highlights,
                    _GUARD_SCALE,
                    shown=bug is bugs[-1],
                )
        if len(bugs) > 1:
            corner = (52, 0) if stack.site is not None else (bugs[-1].size[0] / 2 + 4, 0)
            ui.pill(str(len(bugs)), self.camera.to_screen((bugs[-1].x + corner[0], bugs[-1].y)), 12)

    def _draw_bug(
        self, ui: Ui, bug: Bug, pose: BugPose, highlights: Highlights, size: float = 1, shown: bool = True
    ) -> None:
        battle = self.scene.battle
        box = self.camera.card(pose.at, (bug.size[0] * size, bug.size[1] * size))
        self._register(ui, bug_control(bug), bug, box, highlights)
        if not shown:
            return
        if bug == highlights.selected:
            ui.glow(box, 6, WHITE, 6)
        elif bug.id in battle.turn.engaged or (battle.pending and bug in in_question(battle, battle.pending)):
            ui.glow(box, 6, NOTICE, 4)
        elif bug in highlights.ready:
            ui.glow(box, 6, _READY, 5)
        picture = self._picture(bug, size, self._spent(bug) and pose == BugPose(pose.at))
        if pose.lift:
            ui.stamp(art.halo(ui.rect(box).size, 6, max(1, ui.px(4)), SHADOW, 0.4), box.moved(4, 6).center)
            box = box.moved(-8 * pose.lift, -34 * pose.lift * self.camera.zoom)
        if pose.lift or pose.tilt:
            picture = art.turned(picture, pose.tilt, 1 + 0.3 * pose.lift)
        ui.stamp(picture, box.center, pose.opacity)
        if bug.id in battle.turn.engaged and self.scene.effect is None:
            ui.disc(box.at(0.5, 0), 22, NOTICE, INK, 1.5)
            ui.icon("sword", box.at(0.5, 0), 15, WHITE)
        if bug.foot is not None and self.scene.effect is None:
            height = msg("{height} mm", height=bug.level - bug.foot)
            ui.pill(height, (box.center[0], box.y - 13), 11, icon="up")

    def _register(self, ui: Ui, id_: str, card: Card, box: Box, highlights: Highlights) -> None:
        if visible := box.overlap(ui.visible):
            battle = self.scene.battle
            target = highlights.aiming and (
                isinstance(card, Site) or not battle.allied(card.owner, battle.turn.seat)
            )
            control = Control(
                id_, visible, partial(self._pick, card), focusable=target or card in highlights.ready
            )
            control.coverable = card not in highlights.ready
            self.cards[id_] = card
            if ui.add(control):
                self.pointed = card
            ui.focus_ring(control, 8)

    def _spent(self, bug: Bug) -> bool:
        turn, pending = self.scene.battle.turn, self.scene.battle.pending
        if bug.id not in turn.acted and bug.id not in turn.bought:
            return False
        return bug.id not in turn.engaged and (pending is None or pending.move.bug != bug.id)

    def _pose(self, bug: Bug, progress: float) -> BugPose:
        here, arc = (bug.x, bug.y), math.sin(math.pi * progress)
        match self.scene.effect:
            case Travel(bug.id, start, end, mode):
                at, way = toward(start, end, ease(progress)), math.copysign(1, end[0] - start[0])
                if mode == "jump":
                    return BugPose(toward(start, end, progress), arc, 14 * way * (progress - 0.5))
                if mode == "fly":
                    return BugPose(at, min(1, 2.5 * arc) * 0.8, 9 * way * arc + 3 * math.sin(40 * progress))
                return BugPose(at, tilt=7 * math.sin(progress * math.dist(start, end) / 7) if mode else 0)
            case Drop(bug.id):
                return BugPose(here, 1 - progress * progress, 25 * arc)
            case Clash(lunges) if bug.id in lunges:
                thrust = abs(math.sin(2 * math.pi * progress))
                return BugPose(toward(here, lunges[bug.id], 0.45 * thrust), tilt=10 * thrust)
            case Wounds(_, dead) if bug.id in dead:
                return BugPose(here, tilt=180 * ease(1.5 * progress), opacity=1 - ease(2 * progress - 1))
        return BugPose(here)

    def _draw_effect(self, ui: Ui, progress: float) -> None:
        match self.scene.effect:
            case Pop(at, text):
                self._draw_rising(ui, at, text, SUN, progress)
            case Clash(lunges):
                for at in set(lunges.values()):
                    size = 16 * round(2 + 3 * abs(math.sin(2 * math.pi * progress)))
                    ui.art("scene/burst", Box.around(self.camera.to_screen(at), size), SUN, opacity=0.8)
            case Wounds(damage):
                hurt: dict[Point, list[str]] = {}
                for id_, points in damage.items():
                    bug = self.scene.battle.bug(id_)
                    hurt.setdefault((bug.x, bug.y), []).append(f"−{points}")
                for at, words in hurt.items():
                    self._draw_rising(ui, at, " ".join(words), TEAMS[1].light, progress)

    def _draw_rising(self, ui: Ui, at: Point, text: Text, color: str, progress: float) -> None:
        x, y = self.camera.to_screen(at)
        room = Box.around((x, y - 34 - 22 * ease(progress)), ui.measure(text, 30) + 16, 44).kept_in(
            self.camera.box
        )
        ui.title(text, room.center, 28, color, opacity=min(1, 4 - 3.9 * progress))
