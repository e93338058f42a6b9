"""Paints the sites and bugs of one position, and notes where each has come to lie."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from bugbattle.client.common.people.seating import draw_team_badge
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK, NOTICE, WHITE
from bugbattle.client.war.battlefield import effects
from bugbattle.client.war.battlefield.field import stances
from bugbattle.client.war.battlefield.field.badges import BadgePlaces
from bugbattle.client.war.battlefield.field.sprites import Sprites, Stance
from bugbattle.client.war.battlefield.field.stacks import BugStack, spread
from bugbattle.client.war.battlefield.moments.on_table import growth
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.engine.messages import msg
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.maps import SITE
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules.moves import in_question

READY = "#ffe95c"  # the theme's glow hardly shows on wood
_OVERHANG = 110  # millimeters: no part of a stack is drawn further from its center
_TEAM_TAG = 12  # units that the number of a team adds to a badge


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


def has_building(site: Site) -> bool:
    return site.owner is not None or site.is_crumb


def is_spent(battle: Battle, bug: Bug) -> bool:
    turn, pending = battle.turn, battle.pending
    if bug.id not in turn.acted and bug.id not in turn.bought:
        return False
    return bug.id not in turn.engaged and (pending is None or pending.move.bug != bug.id)


class PiecePainter:
    def __init__(
        self, canvas: Canvas, scene: BattleScene, sprites: Sprites, highlights: Highlights, beat: int | None
    ) -> None:
        self._canvas, self._scene, self._sprites = canvas, scene, sprites
        self._highlights, self._beat = highlights, beat
        self.boxes: dict[Card, Box] = {}
        self.targets: list[tuple[str, Card, Box]] = []  # for the controls, from back to front
        self.badges: list[tuple[Bug, Box]] = []
        self.stances: dict[Bug, Stance] = {}
        self.has_all = True  # no piece was left out for being out of view

    def paint(self, stacks: list[BugStack], progress: float) -> Iterator[None]:
        """A step for each: cards, then all that stands on them from back to front, and badges last."""
        scene, battle, camera = self._scene, self._scene.battle, self._sprites.camera
        room = self._canvas.visible.inset(-_OVERHANG * max(camera.zoom, 0.7))

        def in_view(card: Card) -> bool:
            seen = room.holds(camera.center_of(card))
            self.has_all &= seen
            return seen

        sites = [(i, s) for i, s in enumerate(battle.sites) if (s.owner is not None or s.tier) and in_view(s)]
        apart = self._drawn_apart()
        piles = [(stack, [bug for bug in stack.bugs if bug.id not in apart]) for stack in stacks]
        piles = [(stack, bugs) for stack, bugs in piles if bugs and in_view(bugs[0])]
        singles = [_Figure(b, stances.animated(scene, b, progress)) for b in battle.bugs if b.id in apart]
        figures = [figure for stack, bugs in piles for figure in self._figures(stack, bugs)]

        for index, site in sites:
            self._sprites.draw_site_card(self._canvas, site, self._glow(site))
            self.boxes[site] = self._sprites.site_box(site)
            self.targets.append((site_control(index), site, self.boxes[site]))
            yield
        for stack, bugs in piles:
            for bug in bugs[-4:] if stack.site is None else ():
                self._draw_card(bug, stances.at_rest(scene, bug, None))
                yield
        for bug, stance in [] if isinstance(scene.effect, effects.Hatch) else singles:
            self._draw_card(bug, stance)
        # A pile shows only a few figures, but Tab must get to each of its bugs.
        shown = {figure.bug for figure in figures}
        for bug in (bug for _, bugs in piles for bug in bugs if bug not in shown):
            self.targets.append(
                (bug_control(bug), bug, self._sprites.card_box((bug.x, bug.y, bug.level), bug.size))
            )
        yield from self._draw_upright(sites, [*figures, *singles], progress)
        places = BadgePlaces(self.boxes)
        for stack, bugs in piles:
            self._draw_badge(places, bugs, stances.at_rest(scene, bugs[-1], None), stack.site is not None)
            yield
        for bug, stance in singles:
            if stance.opacity == 1:
                self._draw_badge(None if stance.moving else places, [bug], stance, False)
        for _, site in sites:
            self._label_site(site)

    def _figures(self, stack: BugStack, bugs: list[Bug]) -> Iterator[_Figure]:
        """The few of a pile that show. Those who can still act come first."""
        if len(bugs) == 1 and stack.site is None:
            yield _Figure(bugs[0], stances.at_rest(self._scene, bugs[0], self._beat))
            return
        bugs.sort(key=lambda bug: bug in self._highlights.ready)
        places = spread(len(bugs), guards=stack.site is not None)
        for bug, (dx, dy, size) in zip(reversed(bugs), places, strict=False):
            stance = stances.at_rest(self._scene, bug, self._beat)
            if wall := stance.wall:  # they spread along it
                dx, dy = wall.facing[1] * 1.5 * dx, -wall.facing[0] * 1.5 * dx
                stance = stance._replace(wall=wall._replace(at=(wall.at[0] + dx, wall.at[1] + dy)))
            yield _Figure(bug, stance._replace(at=(stack.x + dx, stack.y + dy, bug.level), size=size))

    def _drawn_apart(self) -> set[int]:
        """The bugs that are drawn by themselves and at full size, whatever stack they are in."""
        battle, apart = self._scene.battle, set[int]()
        match self._scene.effect:
            case effects.Travel(bug) | effects.Hatch(Bug(id=bug)):
                apart.add(bug)
            case effects.Vanish(bugs):
                apart.update(bugs)
        if isinstance(self._highlights.selected, Bug):
            apart.add(self._highlights.selected.id)
        return apart | ({battle.pending.move.bug} if battle.pending else set())

    def _draw_upright(
        self,
        sites: list[tuple[int, Site]],
        figures: list[_Figure],
        progress: float,
    ) -> Iterator[None]:
        # A building stands at the back of its card, behind its guards.
        things: list[tuple[float, tuple[int, Site] | _Figure]] = [(f.stance.at[1], f) for f in figures]
        things += [(site.y - 1, (index, site)) for index, site in sites if has_building(site)]
        for _, thing in sorted(things, key=lambda each: each[0]):
            if isinstance(thing, _Figure):
                self._draw_figure(thing)
            else:
                index, site = thing
                self._sprites.draw_building(
                    self._canvas, site, self._scene.art_of(site), growth(self._scene.effect, index, progress)
                )
            yield

    def _draw_figure(self, figure: _Figure) -> None:
        bug, stance = figure
        kind, battle = self._scene.rules.kinds[bug.kind], self._scene.battle
        rim, spent = self._glow(bug) or CREAM, is_spent(battle, bug) and not stance.moving
        self._sprites.draw_figure(self._canvas, kind, bug.owner, stance, rim=rim, spent=spent)
        self.stances[bug] = stance
        box = self.boxes[bug] = self._sprites.bug_box(kind, stance)
        # While aiming, the ground behind a friend must stay within the pointer's reach.
        if bug == self._highlights.selected:
            self.targets.append((bug_control(bug), bug, self._sprites.card_box(stance.at, bug.size)))
        elif not (
            self._highlights.aiming
            and battle.allied(bug.owner, battle.turn.seat)
            and bug not in self._highlights.ready
        ):
            self.targets.append((bug_control(bug), bug, box))
        if bug.id in battle.turn.engaged and self._scene.effect is None:
            self._canvas.disc(box.at(0.5, -0.1), 22, NOTICE, INK, 1.5)
            self._canvas.icon("sword", box.at(0.5, -0.1), 15, WHITE)

    def _draw_card(self, bug: Bug, stance: Stance) -> None:
        battle = self._scene.battle
        fighting = bug.id in battle.turn.engaged or (
            battle.pending and bug in in_question(battle, battle.pending)
        )
        glow = self._glow(bug)
        glow = NOTICE if fighting and glow != WHITE else glow
        self._sprites.draw_card(self._canvas, self._scene.rules.kinds[bug.kind], bug.owner, stance, glow=glow)

    def _draw_badge(self, places: BadgePlaces | None, bugs: list[Bug], stance: Stance, on_site: bool) -> None:
        """Each player's bugs in a pile have one badge, with their totals. A moving bug's stays under it."""
        kinds, canvas, top = self._scene.rules.kinds, self._canvas, bugs[-1]
        card = self._sprites.card_box(stance.at, SITE if on_site else top.size)
        if stance.wall and not self._sprites.camera.flat:
            card = self._sprites.body_box(kinds[top.kind], stance).inset(0, -4)
        places, teams = places or BadgePlaces({}), self._scene.battle.teams
        for owner in dict.fromkeys(bug.owner for bug in bugs):
            own = [bug for bug in bugs if bug.owner == owner]
            attack, defence = sum(kinds[b.kind].attack for b in own), sum(kinds[b.kind].defence for b in own)
            badge = self._sprites.badge(owner, len(own), attack, defence)
            tag = _TEAM_TAG if teams and teams[owner] and not self._scene.battle.is_wild(owner) else 0
            size = badge.width / canvas.scale + tag, badge.height / canvas.scale
            place = places.take(card.inset(0, -6 * on_site), size)
            canvas.stamp(badge, place.moved(tag / 2, 0).center)
            if tag:
                draw_team_badge(
                    canvas, self._scene.text.look_of(owner), place.cut_left(tag + 4)[0].center, tag + 4
                )
            if not self._highlights.aiming:  # the pointer must get to the ground under it
                self.badges.append((own[-1], place.inset(2)))
        if top.foot is not None and self._scene.effect is None:
            canvas.pill(
                msg("{height} mm", height=top.level), place.moved(0, place.h - 4).center, 11, icon="up"
            )

    def _glow(self, card: Card) -> str | None:
        if card in self._highlights.endangered:
            return NOTICE
        return (
            WHITE if card == self._highlights.selected else READY if card in self._highlights.ready else None
        )

    def _label_site(self, site: Site) -> None:
        box = self.boxes[site]
        if site in self._highlights.endangered:
            self._canvas.pill(msg("In danger!"), (box.center[0], box.y - 20), 14, NOTICE, WHITE)
        elif site.is_crumb:
            self._canvas.pill(f"+{site.points}", (box.x - 6, box.y + 12), 13, CREAM, INK)
        elif site.money:
            self._canvas.pill(str(site.money), (box.x - 8, box.y + 12), 13, CREAM, INK, "coin")
