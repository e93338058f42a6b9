"""What a fight did to one bug: its damage against its defence, above it and on a card."""

from typing import NamedTuple, Self

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, GOOD, INK, NOTICE, QUIET, SUN, TEAMS, WHITE, Tint, Weight
from bugbattle.client.war.battlefield.effects import Fight
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import pieces
from bugbattle.client.war.board.wording import bug_title
from bugbattle.engine.messages import Text, joined, msg, msg_in
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Bug

HEIGHT = 128

_ROOMY = 170  # units across, from which a card also says who struck


class Hurt(NamedTuple):
    kind: Kind
    tint: Tint
    damage: int
    dead: bool
    by: Tint  # of whoever struck hardest
    strikers: Text
    addends: str  # in its place, where that is too long

    @classmethod
    def of(cls, scene: BattleScene, fight: Fight, bug: Bug) -> Self:
        bugs = {each.id: each for each in fight.bugs}
        blows = sorted((s for s in fight.strikes if s.target == bug.id), key=lambda strike: -strike.points)
        parts = [
            msg("{points} from {bug}", points=s.points, bug=scene.text.kind_of(bugs[s.bug])) for s in blows
        ]
        return cls(
            scene.rules.kinds[bug.kind],
            TEAMS[bug.owner],
            sum(strike.points for strike in blows),
            bug.id in fight.dead,
            TEAMS[bugs[blows[0].bug].owner if blows else bug.owner],
            joined(" + ", parts) if parts else "",
            " + ".join(str(strike.points) for strike in blows),
        )


def draw_blow(canvas: Canvas, hurt: Hurt, center: Point, from_left: bool, size: float) -> None:
    """An arrow with the damage, which runs into a shield with the defence."""
    if hurt.damage:
        scale = canvas.scale * max(0.3, round(size, 1))
        canvas.stamp(_blow(hurt.damage, hurt.kind.defence, hurt.dead, hurt.by, from_left, scale), center)


@cached_picture(megabytes=4)
def _blow(damage: int, defence: int, broken: bool, by: Tint, from_left: bool, scale: float) -> Surface:
    canvas, way = Canvas.blank(170, 90, scale), 1 if from_left else -1
    shield, arrow = (85 + way * 38, 45), (85 - way * 34, 45)
    canvas.art("scene/shield-broken" if broken else "scene/shield", Box.around(shield, 88))
    if broken:
        canvas.disc((shield[0] + 2 * way, shield[1] - 2), 42, pieces.STEEL)
    canvas.text(
        str(defence), Box.around(shield, 50, 36).moved(2 * way, -2), 36, weight=Weight.BLACK, align="center"
    )
    placed = f"scale({scale}) translate({arrow[0]} 45) scale({way} 1)"
    shape = f'<path transform="{placed}" d="M-46-24H14V-36L52 0 14 36V24H-46Z"'
    outline = f'{shape} fill="none" stroke="{CREAM}" stroke-width="9"/>'
    canvas.surface.blit(
        art.shapes(f'{outline}{shape} fill="{by.main}" stroke="{INK}" stroke-width="3"/>', canvas.size)
    )
    canvas.text(
        str(damage), Box.around(arrow, 62, 38).moved(-7 * way, 0), 38, by.lettering, Weight.BLACK, "center"
    )
    return canvas.surface


def draw_card(canvas: Canvas, hurt: Hurt, box: Box) -> None:
    canvas.panel(box, radius=16)
    heading, body = box.cut_top(36, gap=4)
    canvas.rounded(heading, hurt.tint.main, 16, INK)
    attack, name = heading.inset(8, 0).cut_right(30 * (box.w > _ROOMY))
    icon = hurt.tint.symbol if box.w > _ROOMY else None
    canvas.text(bug_title(hurt.kind), name, 19 if icon else 14, hurt.tint.lettering, Weight.BLACK, icon=icon)
    shields, body = body.inset(10, 0).cut_bottom(34)
    verdict = msg_in("a bug in a fight", "Out!") if hurt.dead else msg_in("a bug in a fight", "Holds")
    takes, below = body.cut_top(28)
    if box.w > _ROOMY:
        pieces.draw_attack(canvas, attack.center, 30, hurt.kind.attack)
        stamp, takes = takes.cut_right(72, gap=4)
        fits = canvas.measure(hurt.strikers, 13, Weight.BOLD) <= below.w
        canvas.text(hurt.strikers if fits else hurt.addends, below, 15, QUIET, Weight.BOLD)
    else:
        stamp = below.place(min(below.w, 72), 24)
    words = msg("Takes {damage}", damage=hurt.damage) if hurt.damage else msg("Unhurt")
    canvas.text(words, takes, 21 if box.w > _ROOMY else 17, NOTICE if hurt.damage else INK, Weight.BLACK)
    canvas.rounded(stamp, INK if hurt.dead else GOOD, 10, INK, 1.6)
    canvas.text(verdict, stamp, 17, SUN if hurt.dead else WHITE, Weight.BLACK, "center")
    count = min(hurt.kind.defence, 20)
    pitch = min(25, shields.w / count)
    for index in range(count):
        broken = index * hurt.kind.defence < hurt.damage * count
        spot = Box.around((shields.x + pitch * (index + 0.5), shields.y + 12), max(14, pitch))
        canvas.art("scene/shield-lost" if broken else "scene/shield", spot)
