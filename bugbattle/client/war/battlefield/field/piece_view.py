"""The sites and bugs as controls, for the mouse and the keyboard alike; and the fan of a stack."""

from collections.abc import Callable, Iterator
from functools import partial, reduce

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.input.controls import Control, Tap
from bugbattle.client.kit.theme import GLOW, TEAMS, WHITE
from bugbattle.client.kit.ui import Ui
from bugbattle.client.kit.zooming import Zooming
from bugbattle.client.war.battlefield.field import stances
from bugbattle.client.war.battlefield.field.piece_layout import MARGIN, PieceLayout, Placed
from bugbattle.client.war.battlefield.field.piece_painter import (
    Highlights,
    bug_control,
    has_building,
    is_spent,
)
from bugbattle.client.war.battlefield.field.sprites import Sprites
from bugbattle.client.war.battlefield.field.stacks import BugStack, fan_out, stacks_of
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import Camera, pieces
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.state import Battle, Bug, Site

CROWD = 60  # with more bugs than this, the first frame does not wait for them


class PieceView:
    """A change in the battle is laid out at once. For a move of the camera that is idle work, and meanwhile
    an earlier layout is moved and stretched.
    """

    def __init__(
        self, scene: BattleScene, camera: Camera, pick: Callable[[Card], None], budget: FrameBudget
    ) -> None:
        self.scene, self.camera, self._pick = scene, camera, pick
        self.sprites = Sprites(camera, Zooming(budget))
        self.beat: int | None = None  # for the bugs that stir
        self.pointed: Card | None = None  # as of the latest frame
        self.cards: dict[str, Card] = {}  # by their controls' ids
        self.boxes: dict[Card, Box] = {}  # of the pieces in the latest frame
        self.rough = False  # the latest frame showed a stand-in
        self._layout: PieceLayout | None = None
        self._stretched = False  # it has pictures of another zoom
        self._whole: PieceLayout | None = None  # the latest that has every piece, for zooming out
        self._coming: tuple[PieceLayout, Iterator[None]] | None = None
        self._controls: tuple[Placed, list[tuple[Control, Card]]] | None = None
        self._fanning: set[Bug] = set()
        self._stacks: tuple[Battle, list[BugStack]] | None = None
        self._fan: tuple[Point, Box] | None = None  # the open stack's point, and its tray

    def box_of(self, card: Card) -> Box:
        """A piece with its card, also if it is out of view."""
        if isinstance(card, Site):
            return self.sprites.site_box(card)
        kind = self.scene.rules.kinds[card.kind]
        return self.boxes.get(card) or self.sprites.bug_box(kind, stances.at_rest(self.scene, card, None))

    @property
    def opening(self) -> bool:
        return self._layout is None

    def idle_work(self) -> Iterator[None]:
        if self._coming and not self.scene.effect:
            layout, steps = self._coming
            for _ in steps:
                yield
            self._adopt(layout, rough=False)

    def draw(self, ui: Ui, highlights: Highlights, progress: float) -> None:
        scene = self.scene
        if not (self._stacks and self._stacks[0] is scene.battle):
            self._stacks = scene.battle, stacks_of(scene.battle)
            self._fanning = {bug for stack in self._stacks[1] if stack.fans for bug in stack.bugs}
        self.sprites.zooming.begin(self.camera.pixels_per_mm)
        layout = self._lay_out(ui, highlights, self._stacks[1], progress)
        self.rough = not layout or self._stretched or not layout.has_zoom_of(self.camera)
        self.pointed, self.cards = None, {}
        if not layout:
            return
        placed, standing = layout.placed(self.camera), layout.painter.stances
        ui.blit_all(placed.blits)
        ui.writings += placed.writings
        self.boxes = placed.boxes
        if not (self._controls and self._controls[0] is placed):
            self._controls = placed, list(self._controls_of(placed, ui.visible, highlights))
        for control, card in self._controls[1]:
            self.cards[control.id] = card
            if ui.add(control):
                self.pointed = card
            ui.focus_ring(control, 8)
        if isinstance(bug := self.pointed, Bug) and bug in standing and not highlights.aiming:
            # It may stand behind another.
            kind, stance = scene.rules.kinds[bug.kind], standing[bug]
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

    def draw_buildings(self, ui: Ui, but: Card) -> None:
        sprites = Sprites(self.camera, self.sprites.zooming, always_sharp=True)
        for site in sorted(self.scene.battle.sites, key=lambda site: site.y):
            if has_building(site) and site != but and sprites.building_box(site).overlap(ui.visible):
                sprites.draw_building(ui, site, self.scene.art_of(site))

    def _lay_out(
        self, ui: Ui, highlights: Highlights, stacks: list[BugStack], progress: float
    ) -> PieceLayout | None:
        scene, camera, zooming = self.scene, self.camera, self.sprites.zooming
        shows = scene.battle, scene.effect, highlights, camera.relief, ui.scale, ui.visible

        def begin(*, always_sharp: bool) -> tuple[PieceLayout, Iterator[None]]:
            sprites = Sprites(camera, zooming, always_sharp=always_sharp)
            new = PieceLayout(ui, shows, scene, sprites, highlights, self.beat)
            return new, new.painter.paint(stacks, progress)

        if self._coming and not (self._coming[0].holds(shows) and self._coming[0].has_zoom_of(camera)):
            self._coming = None
        if self.opening and len(scene.battle.bugs) > CROWD and not scene.effect:
            self._coming = self._coming or begin(always_sharp=True)
            return None
        layout = None if scene.effect else self._reusable(shows)
        if not layout:
            layout, steps = begin(always_sharp=False)
            for _ in steps:
                pass
            self._adopt(layout, rough=zooming.rough)
        final = layout.has_zoom_of(camera) and layout.covers(camera, MARGIN / 2) and not self._stretched
        if not (final or self._coming or scene.effect or zooming.under_way):
            self._coming = begin(always_sharp=True)
        return layout

    def _reusable(self, shows: object) -> PieceLayout | None:
        latest, camera = self._layout, self.camera
        if not latest or latest.has_zoom_of(camera):
            layouts = [latest] if latest and latest.beat == self.beat else []
        else:
            layouts = [latest, self._whole or latest]
        return next((each for each in layouts if each.holds(shows) and each.covers(camera)), None)

    def _adopt(self, layout: PieceLayout, *, rough: bool) -> None:
        self._layout, self._stretched, self._coming = layout, rough, None
        if layout.painter.has_all:
            self._whole = layout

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
        if self._is_target(card, highlights):
            return True
        if isinstance(card, Site):
            return card not in highlights.ready
        return card in self._fanning

    def _controls_of(
        self, placed: Placed, view: Box, highlights: Highlights
    ) -> Iterator[tuple[Control, Card]]:
        plain = Highlights()
        # Where pieces overlap, a click means the one that can act, until a bug is selected.
        for ready in (False, True):
            for id_, card, box in placed.targets:
                first = not highlights.aiming and isinstance(card, Bug) and card in highlights.ready
                if ready == first and (visible := box.overlap(view)):
                    yield self._control(id_, card, visible, highlights), card
            for bug, box in placed.badges:
                if ready == (bug in highlights.ready) and (visible := box.overlap(view)):
                    id_ = f"{bug_control(bug)} badge"  # untranslated: a control's id
                    yield self._control(id_, bug, visible, plain), bug

    def _control(self, id_: str, card: Card, box: Box, highlights: Highlights) -> Control:
        battle, ready = self.scene.battle, card in highlights.ready
        target = highlights.aiming and (
            isinstance(card, Site) or not battle.allied(card.owner, battle.turn.seat)
        )
        control = Control(id_, box, partial(self._pick, card), focusable=target or ready)
        control.coverable, control.left_only = not ready, True
        control.tap = Tap.PREVIEWS if self._has_preview(card, highlights) else Tap.PRESSES
        return control
