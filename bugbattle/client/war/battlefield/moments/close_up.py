"""The close-ups of a fight and of the taking of an artefact."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.theme import CREAM, GLOW, INK, SUN, TEAMS, Weight
from bugbattle.client.kit.tweens import between, ease
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.effects import Effect, Fight, Triumph
from bugbattle.client.war.battlefield.moments import blows, tally
from bugbattle.client.war.battlefield.moments.on_table import draw_sparks
from bugbattle.client.war.battlefield.moments.stage import Stage
from bugbattle.client.war.battlefield.path import toward
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import Camera, figures, sites
from bugbattle.client.war.board.figures import FEET, Pose
from bugbattle.engine.messages import msg
from bugbattle.war.geometry.contact import Card
from bugbattle.war.geometry.projection import TILTED
from bugbattle.war.model.state import Bug, Strike

MOST_A_SIDE = 5  # the rest are counted in the title, and are in the log

_LARGEST = 330  # units across a figure of the usual size
_PITCH = 295  # units from one fighter to the next, where there is room
_USUAL_WIDTH = 98  # millimeters across such a figure on the table


class _Place(NamedTuple):
    bug: Bug
    feet: Point
    size: float
    left: bool  # it faces left
    front: float = 0  # units from it to where it meets its opponent


class CloseUp:
    def __init__(self, scene: BattleScene, camera: Camera) -> None:
        self._scene, self._camera = scene, camera
        self._stage: tuple[object, Stage] | None = None

    @staticmethod
    def shows(effect: Effect | None) -> bool:
        return isinstance(effect, Fight | Triumph)

    def is_set_up(self, ui: Ui) -> bool:
        return self._stage is not None and self._stage[0] == self.subject and self._stage[1].fits(ui)

    def set_up(self, ui: Ui) -> None:
        """Call it when the screen shows the table without its bugs."""
        self._stage = self.subject, Stage(ui, self._camera.center_of(self.subject), self._camera.zoom)

    def put_away(self) -> None:
        self._stage = None

    def draw(self, ui: Ui, progress: float) -> None:
        assert self._stage
        match effect := self._scene.effect:
            case Fight(landed=landed):
                closeness = 1 - ease((progress - 0.86) / 0.14) if landed else ease(progress / 0.38)
                self._stage[1].draw(ui, closeness)
                self._draw_fight(ui, effect, progress, closeness)
            case Triumph():
                closeness = ease(progress / 0.14) - ease((progress - 0.91) / 0.09)
                self._stage[1].draw(ui, closeness)
                self._draw_triumph(ui, effect, progress, closeness)

    @property
    def subject(self) -> Card:
        effect = self._scene.effect
        assert isinstance(effect, Fight | Triumph)
        return effect.bugs[0] if isinstance(effect, Fight) else effect.artefact

    # A fight

    def _draw_fight(self, ui: Ui, fight: Fight, progress: float, closeness: float) -> None:
        sides = self._sides(fight)
        shown = {bug.id: bug for side in sides for bug in side[:MOST_A_SIDE]}
        strikes = tuple(each for each in fight.strikes if each.bug in shown and each.target in shown)
        by_id = {place.bug.id: place for place in self._places(ui.box, shown, strikes)}
        places = list(by_id.values())
        clashes = [_meeting(by_id[each.bug], by_id[each.target]) for each in strikes]
        for place in places if closeness == 1 else ():
            card = figures.footprint(
                place.bug.size, TEAMS[place.bug.owner], ui.scale * place.size / 115, TILTED
            )
            ui.stamp(card, place.feet)
        for clash in dict.fromkeys(clashes) if fight.landed and progress < 0.3 else ():
            size = 40 * round((5 + 6 * math.sin(math.pi * progress / 0.3)) * min(1, 2.5 / len(places)))
            ui.art("scene/burst", Box.around(clash, size), SUN)
        for place in sorted(places, key=lambda place: place.feet[1]):
            self._draw_fighter(ui, fight, place, progress, closeness)
        if closeness < 1:
            return
        self._draw_title(ui, sides)
        if fight.landed:
            for clash in clashes[:1]:
                draw_sparks(ui, clash, 330, progress / 0.45, 11)
            row = ui.box.inset(20, 16).cut_bottom(tally.HEIGHT)[0]
            top = max(place.feet[1] + place.size * 0.17 for place in places)
            ends = {place.bug.id: (place.feet[0], TEAMS[place.bug.owner]) for place in places}
            blows.draw_arrows(ui, row._replace(y=top, h=row.y - top), ends, strikes)
            cells = row.place(min(row.w, len(places) * _PITCH), row.h).columns(len(places), 10)
            for place, cell in zip(places, cells, strict=True):
                hurt = tally.Hurt.of(self._scene, fight, place.bug)
                above = place.feet[0], max(128, place.feet[1] - place.size * 0.95 - 16)
                by = blows.opponent(place.bug.id, [each for each in strikes if each.target == place.bug.id])
                from_left = place.left if by is None else by_id[by].feet[0] < place.feet[0]
                zoom = min(1, place.size / 230) * ease(progress / 0.1 + 0.4)
                tally.draw_blow(ui, hurt, above, from_left, zoom)
                tally.draw_card(ui, hurt, cell)

    def _sides(self, fight: Fight) -> list[list[Bug]]:
        """The bugs of the mover's side and all others, in the order in which they stand on the table."""
        owners, battle = [bug.owner for bug in fight.bugs], self._scene.battle
        mover = battle.turn.seat if battle.turn.seat in owners else owners[0]
        sides = [
            [bug for bug in fight.bugs if battle.allied(bug.owner, mover) == own] for own in (True, False)
        ]
        for side in sides:
            side.sort(key=lambda bug: (bug.id not in fight.dead, -self._scene.rules.kinds[bug.kind].attack))
        return sorted(
            sides, key=lambda side: sum(self._camera.center_of(bug)[0] for bug in side) / max(1, len(side))
        )

    def _places(self, screen: Box, bugs: dict[int, Bug], strikes: tuple[Strike, ...]) -> Iterator[_Place]:
        """From left to right."""
        row = blows.in_a_row(tuple(sorted(bugs, key=lambda id_: self._camera.center_of(bugs[id_]))), strikes)
        pitch = min(_PITCH, (screen.w - 60) / len(row))
        for index, id_ in enumerate(row):
            share = min(1.25, figures.width_of(self._scene.rules.kinds[bugs[id_].kind]) / _USUAL_WIDTH)
            feet = screen.center[0] + pitch * (index - (len(row) - 1) / 2), screen.at(0, 0.57)[1]
            faced = blows.opponent(id_, strikes)
            left = 2 * index >= len(row) if faced is None else row.index(faced) < index
            yield _Place(bugs[id_], feet, min(_LARGEST, pitch * 1.12) * share, left, pitch / 2)

    def _draw_fighter(self, ui: Ui, fight: Fight, place: _Place, progress: float, closeness: float) -> None:
        bug, (x, y), forward = place.bug, place.feet, -1 if place.left else 1
        strikes = any(strike.bug == bug.id for strike in fight.strikes)
        lunge = 0.5 * (place.front - 30) * strikes
        pose, opacity, up = figures.WINDING_UP if strikes else figures.RESTING, 1.0, 0.0
        if not fight.landed:
            back, dash = ease((progress - 0.38) / 0.4), max(0, progress - 0.84) / 0.16
            ahead, tilt = between(-34 * back, lunge, dash), forward * between(-9 * back, 12, dash)
            pose = figures.STRIKING if dash and strikes else pose
        elif bug.id in fight.dead:
            thrown = min(1, progress / 0.36)
            ahead, up = between(lunge, -30, ease(thrown)), 130 * math.sin(math.pi * thrown)
            pose, tilt = figures.BEATEN, -forward * 180 * ease(thrown)
            up, opacity = up - 0.12 * place.size * thrown, 1 - ease((progress - 0.75) / 0.13)
        else:
            settled = ease((progress - 0.08) / 0.24)
            ahead, tilt = lunge * (1 - settled), forward * 12 * (1 - settled)
            pose = figures.STRIKING if strikes and settled < 1 else Pose(mood="fierce")
        self._draw_bug(ui, place._replace(feet=(x + forward * ahead, y - up)), pose, closeness, tilt, opacity)
        if fight.landed and bug.id in fight.dead and progress > 0.36:
            ui.art(
                "scene/dizzy",
                Box.around(
                    (x - forward * 0.3 * place.size, y - 0.42 * place.size), 8 * round(place.size / 20)
                ),
                opacity=opacity,
            )

    def _draw_title(self, ui: Ui, sides: list[list[Bug]]) -> None:
        bar = ui.box.inset(14).place(640, 60, down=0)
        ui.panel(bar, radius=30)
        word = bar.place(150, 54, down=0)
        ui.text(msg("Fight!"), word, 30, weight=Weight.BLACK, align="center")
        for side, across in zip(sides, (0, 1), strict=True):
            owners = list(dict.fromkeys(bug.owner for bug in side))
            room = bar.inset(9, 0).place(232, 40, across).moved(0, -2)
            for owner, box in zip(owners[:3], room.columns(min(3, len(owners)), 4), strict=True):
                tint, count = TEAMS[owner], sum(bug.owner == owner for bug in side)
                ui.rounded(box, tint.main, 20, INK, 1.6)
                words = msg("{name} ×{count}", name=self._scene.text.name_of(owner), count=count)
                shown = (
                    words
                    if ui.measure(words, 16, Weight.BLACK) < box.w - 44
                    else msg("×{count}", count=count)
                )
                ui.text(shown, box.inset(8, 0), 20, tint.lettering, Weight.BLACK, "center", tint.symbol)

    # An artefact

    def _draw_triumph(self, ui: Ui, triumph: Triumph, progress: float, closeness: float) -> None:
        site, (x, y) = triumph.artefact, ui.box.at(0.5, 0.8)
        assert site.owner is not None
        lifted = ease((progress - 0.2) / 0.25)
        hop = 46 * abs(math.sin(math.pi * 5 * progress)) * lifted
        prize = x + 210 * (1 - lifted), y - 130 - 250 * lifted - hop
        if closeness == 1 and lifted:
            ui.art("scene/rays", Box.around(prize, 620), GLOW, opacity=lifted)
        place = _Place(triumph.bug, (x - 150 * (1 - lifted), y - hop), _LARGEST, False)
        self._draw_bug(ui, place, figures.LEAPING if lifted else figures.WINDING_UP, closeness, -10 * lifted)
        picture = sites.building(0, ui.px(300), TEAMS[site.owner], self._scene.art_of(site))
        zoom = between(sites.BUILDING * self._camera.zoom / 300, 1, closeness)
        at = toward(self._camera.center_of(site), prize, closeness)
        ui.stamp(art.turned(picture, 0, zoom) if zoom != 1 else picture, at, min(1, 12 - 12 * progress))
        if closeness == 1:
            draw_sparks(ui, prize, 420, (progress - 0.4) / 0.5, 15)
            ui.title(triumph.title, ui.box.at(0.5, 0.91), 44, SUN if lifted else CREAM)

    def _draw_bug(
        self, ui: Ui, place: _Place, pose: Pose, closeness: float, tilt: float, opacity: float = 1
    ) -> None:
        """Between where it stands on the table and its place in the close-up."""
        kind = self._scene.rules.kinds[place.bug.kind]
        size = between(figures.width_of(kind) * self._camera.zoom, place.size, closeness)
        x, y = toward(self._camera.center_of(place.bug), place.feet, closeness)
        picture = figures.figure(
            kind.drawn_as, TEAMS[place.bug.owner], ui.px(place.size), pose, left=place.left
        )
        if tilt or size != place.size:
            picture = art.turned(picture, tilt, size / place.size)
        ui.stamp(picture, (x, y + size * (0.53 - FEET)), opacity)


def _meeting(striker: _Place, target: _Place) -> Point:
    """Where a blow lands: beside the target, toward the striker."""
    x, y = target.feet
    return round(x + math.copysign(target.front, striker.feet[0] - x)), y - 0.8 * target.front
