"""The sites and bugs as controls, for the mouse and the keyboard alike; and the fan of a stack."""

from collections.abc import Callable
from functools import partial, reduce

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.canvas import Recording
from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.input.controls import Control, Tap
from bugbattle.client.kit.theme import GLOW, TEAMS, WHITE
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.field import stances
from bugbattle.client.war.battlefield.field.piece_painter import (
    Highlights,
    PiecePainter,
    bug_control,
    is_spent,
)
from bugbattle.client.war.battlefield.field.sprites import Sprites
from bugbattle.client.war.battlefield.field.stacks import BugStack, fan_out, stacks_of
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import Camera, pieces
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.state import Battle, Bug, Site


class PieceView:
    def __init__(
        self, scene: BattleScene, camera: Camera, pick: Callable[[Card], None], budget: FrameBudget
    ) -> None:
        self.scene, self.camera, self._pick = scene, camera, pick
        self.sprites = Sprites(camera, budget)
        self.beat: int | None = None  # for the bugs that stir
        self.pointed: Card | None = None  # as of the latest frame
        self.cards: dict[str, Card] = {}  # by their controls' ids
        self.boxes: dict[Card, Box] = {}  # of the pieces in the latest frame
        self._recording = Recording()
        self._painted: PiecePainter | None = None
        self._stacks: tuple[Battle, list[BugStack]] | None = None
        self._fan: tuple[Point, Box] | None = None  # the open stack's point, and its tray

    def box_of(self, card: Card) -> Box:
        """A piece with its card, also if it is out of view."""
        if isinstance(card, Site):
            return self.sprites.site_box(card)
        kind = self.scene.rules.kinds[card.kind]
        return self.boxes.get(card) or self.sprites.bug_box(kind, stances.at_rest(self.scene, card, None))

    def draw(self, ui: Ui, highlights: Highlights, progress: float) -> None:
        scene, zooming = self.scene, self.sprites.zooming
        if not (self._stacks and self._stacks[0] is scene.battle):
            self._stacks = scene.battle, stacks_of(scene.battle)
        shows = scene.battle, scene.effect, self.camera.placement, highlights, self.beat
        if scene.effect or zooming.rough or not self._recording.holds(shows):
            zooming.begin(self.camera.pixels_per_mm)
            painter = PiecePainter(
                self._recording.start(ui, shows), scene, self.sprites, highlights, self.beat
            )
            painter.paint(self._stacks[1], progress)
            self.boxes, self._painted = painter.boxes, painter
        self._recording.play(ui)
        self.pointed, self.cards = None, {}
        assert self._painted
        # Where pieces overlap, a click means the one that can act, until a bug is selected.
        for ready in (False, True):
            for id_, card, box in self._painted.targets:
                if ready == (isinstance(card, Bug) and card in highlights.ready and not highlights.aiming):
                    self._register(ui, id_, card, box, highlights)
            for shown, box in self._painted.badges:
                if ready == (shown in highlights.ready):
                    id_ = f"{bug_control(shown)} badge"  # untranslated: a control's id
                    self._register(ui, id_, shown, box, Highlights())
        if isinstance(bug := self.pointed, Bug) and bug in self._painted.stances and not highlights.aiming:
            # It may stand behind another.
            kind, stance = scene.rules.kinds[bug.kind], self._painted.stances[bug]
            self.sprites.draw_figure(
                ui, kind, bug.owner, stance, rim=WHITE, spent=is_spent(scene.battle, bug)
            )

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
                self._open_fan(ui, stack, site, highlights)
                return

    def close_fan(self) -> None:
        self._fan = None

    def with_fan(self, card: Card) -> Box:
        """What a tooltip about this card should keep clear of."""
        box = self.box_of(card).inset(0, -36)
        tray = self._fan[1] if self._fan else box
        top = min(box.y, tray.y)
        return box._replace(y=top, h=max(box.bottom, tray.bottom) - top)

    def draw_ghost(self, ui: Ui, bug: Bug, opacity: float = 0.62, glow: str | None = None) -> Box:
        """A bug where it would be. Returns its box."""
        kind, stance = self.scene.rules.kinds[bug.kind], stances.at_rest(self.scene, bug, None)
        self.sprites.draw_card(ui, kind, bug.owner, stance, glow=glow, dashed=opacity < 1)
        self.sprites.draw_figure(ui, kind, bug.owner, stance._replace(opacity=opacity))
        return self.sprites.bug_box(kind, stance)

    def _open_fan(self, ui: Ui, stack: BugStack, site: Site | None, highlights: Highlights) -> None:
        whole = reduce(Box.around_both, (self.box_of(card) for card in (site, *stack.bugs) if card))
        others = [box for card, box in self.boxes.items() if card not in (site, *stack.bugs)]
        tray, cells = fan_out(len(stack.bugs), whole, self.camera.clear, ui.needed, others)
        ui.keep_clear(tray)
        self._fan = (stack.x, stack.y), tray
        ui.panel(tray, radius=14)
        ui.area("Stack", tray)
        for bug, cell in zip(stack.bugs, cells, strict=True):
            press = partial(self._pick, bug)
            control = Control(f"{bug_control(bug)} in its stack", cell, press, focusable=False)
            control.tap = Tap.PREVIEWS if self._is_target(bug, highlights) else Tap.PRESSES
            self.cards[control.id] = bug
            if ui.add(control):
                self.pointed = bug
                ui.rounded(cell, GLOW, 10)
            kind = self.scene.rules.kinds[bug.kind]
            pieces.draw_standing(
                ui, kind, TEAMS[bug.owner], cell, 0.45 if is_spent(self.scene.battle, bug) else 1
            )

    def _is_target(self, card: Card, highlights: Highlights) -> bool:
        """Whether a click on it sends the selected bug there."""
        return highlights.aiming and (isinstance(card, Site) or card.owner != self.scene.battle.turn.seat)

    def _has_preview(self, card: Card, highlights: Highlights) -> bool:
        """Whether pointing at it shows a route, a site's tooltip or a stack's fan."""
        assert self._stacks
        if self._is_target(card, highlights):
            return True
        if isinstance(card, Site):
            return card not in highlights.ready
        return any(stack.fans and card in stack.bugs for stack in self._stacks[1])

    def _register(self, ui: Ui, id_: str, card: Card, box: Box, highlights: Highlights) -> None:
        if visible := box.overlap(ui.visible):
            battle = self.scene.battle
            target = highlights.aiming and (
                isinstance(card, Site) or not battle.allied(card.owner, battle.turn.seat)
            )
            control = Control(
                id_, visible, partial(self._pick, card), focusable=target or card in highlights.ready
            )
            control.coverable, control.left_only = card not in highlights.ready, True
            control.tap = Tap.PREVIEWS if self._has_preview(card, highlights) else Tap.PRESSES
            self.cards[id_] = card
            if ui.add(control):
                self.pointed = card
            ui.focus_ring(control, 8)
