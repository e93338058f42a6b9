"""Draws the sites and bugs. Each is a control, for the mouse and the keyboard alike."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, GLOW, INK, NOTICE, TEAMS, WHITE
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield import effects
from bugbattle.client.war.battlefield.field import stances
from bugbattle.client.war.battlefield.field.sprites import Sprites, Stance
from bugbattle.client.war.battlefield.field.stacks import BugStack, fan_out, spread, stacks_of
from bugbattle.client.war.battlefield.moments.on_table import growth
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import Camera, pieces
from bugbattle.engine.messages import msg
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.maps import SITE
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules.moves import in_question

READY = "#ffe95c"  # the theme's glow hardly shows on wood
_OVERHANG = 110  # millimeters: no part of a stack is drawn further from its center


class Highlights(NamedTuple):
    ready: Collection[Card] = ()  # these glow, and Tab stops at them
    selected: Card | None = None
    aiming: bool = False  # Tab then stops at sites and enemies too
    endangered: Collection[Site] = ()


class _Figure(NamedTuple):
    bug: Bug
    stance: Stance


def bug_control(bug: Bug) -> str:
    return f"Bug {bug.id}"  # untranslated: a control's id


def site_control(index: int) -> str:
    return f"Site {index}"  # untranslated: a control's id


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
        self._stacks: tuple[Battle, list[BugStack]] | None = None
        self._fan: tuple[Point, Box] | None = None  # the open stack's point, and its tray

    def box_of(self, card: Card) -> Box:
        """A piece with its card, also if it is out of view."""
        if isinstance(card, Site):
            box = self.sprites.card_box((card.x, card.y, card.level), SITE)
            building = self.sprites.building_box(card)
            return box if card.owner is None else box.around_both(building.inset(building.w * 0.16))
        return self.boxes.get(card) or self._box(card, stances.at_rest(self.scene, card, None))

    def draw(self, ui: Ui, highlights: Highlights, progress: float) -> None:
        """Cards first, then all that stands on them from back to front, and badges last."""
        battle, self.pointed, self.cards, self.boxes = self.scene.battle, None, {}, {}
        self.sprites.zooming.begin(self.camera.pixels_per_mm)
        if not (self._stacks and self._stacks[0] is battle):
            self._stacks = battle, stacks_of(battle)
        room = ui.visible.inset(-_OVERHANG * max(self.camera.zoom, 0.7))

        def in_view(card: Card) -> bool:
            return room.holds(self.camera.to_screen((card.x, card.y), card.level))

        sites = [(i, s) for i, s in enumerate(battle.sites) if (s.owner is not None or s.tier) and in_view(s)]
        apart = self._drawn_apart(highlights)
        piles = [(stack, [bug for bug in stack.bugs if bug.id not in apart]) for stack in self._stacks[1]]
        piles = [(stack, bugs) for stack, bugs in piles if bugs and in_view(bugs[0])]
        singles = [
            _Figure(bug, stances.animated(self.scene, bug, progress))
            for bug in battle.bugs
            if bug.id in apart
        ]
        figures = [figure for stack, bugs in piles for figure in self._figures(stack, bugs, highlights)]

        for index, site in sites:
            self.sprites.draw_site_card(ui, site, self._site_glow(site, highlights))
            self._register(ui, site_control(index), site, self.box_of(site), highlights)
        for stack, bugs in piles:
            for bug in bugs[-4:] if stack.site is None else ():
                self._draw_card(ui, bug, stances.at_rest(self.scene, bug, None), highlights)
        for bug, stance in singles:
            if not isinstance(self.scene.effect, effects.Hatch):
                self._draw_card(ui, bug, stance, highlights)
        self._draw_upright(ui, sites, [*figures, *singles], highlights, progress)
        for stack, bugs in piles:
            self._draw_badge(ui, bugs, stances.at_rest(self.scene, bugs[-1], None), stack.site is not None)
        for bug, stance in singles:
            if stance.opacity == 1:
                self._draw_badge(ui, [bug], stance, False)
        for _, site in sites:
            self._label_site(ui, site, highlights)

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
                self._open_fan(ui, stack, site)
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
        return self._box(bug, stance)

    def _open_fan(self, ui: Ui, stack: BugStack, site: Site | None) -> None:
        own = [self.box_of(card) for card in (site, *stack.bugs) if card]
        whole = own[0]
        for box in own:
            whole = whole.around_both(box)
        others = [box for card, box in self.boxes.items() if card not in (site, *stack.bugs)]
        tray, cells = fan_out(len(stack.bugs), whole, self.camera.clear, ui.needed, others)
        ui.keep_clear(tray)
        self._fan = (stack.x, stack.y), tray
        ui.panel(tray, radius=14)
        ui.area("Stack", tray)
        for bug, cell in zip(stack.bugs, cells, strict=True):
            press = partial(self._pick, bug)
            control = Control(f"{bug_control(bug)} in its stack", cell, press, focusable=False)
            self.cards[control.id] = bug
            if ui.add(control):
                self.pointed = bug
                ui.rounded(cell, GLOW, 10)
            kind = self.scene.rules.kinds[bug.kind]
            pieces.draw_standing(ui, kind, TEAMS[bug.owner], cell, 0.45 if self._spent(bug) else 1)

    def _figures(self, stack: BugStack, bugs: list[Bug], highlights: Highlights) -> Iterator[_Figure]:
        """The few of a pile that show. Those who can still act come first."""
        if len(bugs) == 1 and stack.site is None:
            yield _Figure(bugs[0], stances.at_rest(self.scene, bugs[0], self.beat))
            return
        bugs.sort(key=lambda bug: bug in highlights.ready)
        places = spread(len(bugs), guards=stack.site is not None)
        for bug, (dx, dy, size) in zip(reversed(bugs), places, strict=False):
            stance = stances.at_rest(self.scene, bug, self.beat)
            yield _Figure(bug, stance._replace(at=(stack.x + dx, stack.y + dy, bug.level), size=size))

    def _drawn_apart(self, highlights: Highlights) -> set[int]:
        """The bugs that are drawn by themselves and at full size, whatever stack they are in."""
        battle, apart = self.scene.battle, set[int]()
        match self.scene.effect:
            case effects.Travel(bug) | effects.Hatch(Bug(id=bug)):
                apart.add(bug)
            case effects.Vanish(bugs):
                apart.update(bugs)
        if isinstance(highlights.selected, Bug):
            apart.add(highlights.selected.id)
        return apart | ({battle.pending.move.bug} if battle.pending else set())

    def _draw_upright(
        self,
        ui: Ui,
        sites: list[tuple[int, Site]],
        figures: list[_Figure],
        highlights: Highlights,
        progress: float,
    ) -> None:
        # A building stands at the back of its card, behind its guards.
        things: list[tuple[float, tuple[int, Site] | _Figure]] = [(f.stance.at[1], f) for f in figures]
        things += [(site.y - 1, (index, site)) for index, site in sites if site.owner is not None]
        for _, thing in sorted(things, key=lambda each: each[0]):
            if isinstance(thing, _Figure):
                self._draw_figure(ui, thing, highlights)
            else:
                index, site = thing
                self.sprites.draw_building(
                    ui, site, self.scene.art_of(site), growth(self.scene.effect, index, progress)
                )

    def _draw_figure(self, ui: Ui, figure: _Figure, highlights: Highlights) -> None:
        bug, stance = figure
        kind, battle = self.scene.rules.kinds[bug.kind], self.scene.battle
        rim = WHITE if bug == highlights.selected else READY if bug in highlights.ready else CREAM
        spent = self._spent(bug) and not (
            self.scene.effect and stance.pose != stances.at_rest(self.scene, bug, None).pose
        )
        self.sprites.draw_figure(ui, kind, bug.owner, stance, rim=rim, spent=spent)
        box = self.boxes[bug] = self._box(bug, stance)
        # While aiming, the ground behind a friend must stay within the pointer's reach.
        if bug == highlights.selected:
            self._register(ui, bug_control(bug), bug, self.sprites.card_box(stance.at, bug.size), highlights)
        elif not (highlights.aiming and bug.owner == battle.turn.seat and bug not in highlights.ready):
            self._register(ui, bug_control(bug), bug, box, highlights)
        if bug.id in battle.turn.engaged and self.scene.effect is None:
            ui.disc(box.at(0.5, -0.1), 22, NOTICE, INK, 1.5)
            ui.icon("sword", box.at(0.5, -0.1), 15, WHITE)

    def _draw_card(self, ui: Ui, bug: Bug, stance: Stance, highlights: Highlights) -> None:
        battle = self.scene.battle
        fighting = bug.id in battle.turn.engaged or (
            battle.pending and bug in in_question(battle, battle.pending)
        )
        glow = (
            WHITE
            if bug == highlights.selected
            else NOTICE
            if fighting
            else READY
            if bug in highlights.ready
            else None
        )
        self.sprites.draw_card(ui, self.scene.rules.kinds[bug.kind], bug.owner, stance, glow=glow)

    def _draw_badge(self, ui: Ui, bugs: list[Bug], stance: Stance, on_site: bool) -> None:
        """Each player's bugs in a pile have one badge, with their totals."""
        kinds, below = (
            self.scene.rules.kinds,
            self.sprites.card_box(stance.at, SITE if on_site else bugs[-1].size),
        )
        x, y = below.at(0.44, 1)
        if stance.wall and not self.camera.flat:
            x, y = self.sprites.body_box(kinds[bugs[-1].kind], stance).at(0.5, 1.1)
        y += 8 + 10 * on_site * self.camera.zoom
        for owner in dict.fromkeys(bug.owner for bug in bugs):
            own = [kinds[bug.kind] for bug in bugs if bug.owner == owner]
            badge = self.sprites.badge(
                owner, len(own), sum(k.attack for k in own), sum(k.defence for k in own)
            )
            ui.stamp(badge, (x, y))
            y += badge.height / ui.scale - 3
        if (foot := bugs[-1].foot) is not None and self.scene.effect is None:
            ui.pill(msg("{height} mm", height=bugs[-1].level - foot), (x, y - 2), 11, icon="up")

    def _site_glow(self, site: Site, highlights: Highlights) -> str | None:
        if site in highlights.endangered:
            return NOTICE
        return WHITE if site == highlights.selected else READY if site in highlights.ready else None

    def _label_site(self, ui: Ui, site: Site, highlights: Highlights) -> None:
        box = self.box_of(site)
        if site in highlights.endangered:
            ui.pill(msg("In danger!"), (box.center[0], box.y - 20), 14, NOTICE, WHITE)
        elif site.money:
            ui.pill(str(site.money), (box.x - 8, box.y + 12), 13, CREAM, INK, "coin")

    def _box(self, bug: Bug, stance: Stance) -> Box:
        body = self.sprites.body_box(self.scene.rules.kinds[bug.kind], stance)
        standing = stance.size == 1 and (stance.wall is None or self.camera.flat)
        return body.around_both(self.sprites.card_box(stance.at, bug.size)) if standing else body

    def _register(self, ui: Ui, id_: str, card: Card, box: Box, highlights: Highlights) -> None:
        self.boxes.setdefault(card, box)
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
