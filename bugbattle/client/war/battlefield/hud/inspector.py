"""The strip about one bug: its card and, if it is selected, its route from the side and its other choices."""

from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.recording import recorded
from bugbattle.client.kit.theme import CREAM, INK, PAPER, QUIET, TEAMS, Tint, Weight, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.hud import side_view
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import pieces
from bugbattle.client.war.board.figures import figure
from bugbattle.client.war.board.wording import bug_title
from bugbattle.engine.messages import Text, joined, msg, msg_in
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Attack, Bug
from bugbattle.war.wording.talents import CRAWLS, talents_of

_CARD, _OPTIONS = 232, 236  # widths


def draw_selected(
    ui: Ui, box: Box, scene: BattleScene, battle_input: BattleInput, aim: Aim, advice: Text
) -> None:
    card, rest = _frame(ui, box).cut_left(_CARD, gap=6)
    options, route = rest.cut_right(_OPTIONS, gap=10)
    _draw_card(ui, card, scene, aim.bug)
    _draw_route(ui, route, aim, advice)
    _draw_options(ui, options, battle_input, aim)


def draw_steered(ui: Ui, box: Box, scene: BattleScene, aim: Aim) -> None:
    """A phone has the choices of its own bug."""
    card, route = _frame(ui, box).cut_left(_CARD, gap=6)
    _draw_card(ui, card, scene, aim.bug)
    advice = msg("{name} is aiming on a phone.", name=scene.text.name_of(aim.bug.owner))
    _draw_route(ui, route, aim, advice, 26)


def _draw_route(ui: Ui, route: Box, aim: Aim, advice: Text, size: float = 15) -> None:
    ui.rounded(route, PAPER, 12)
    if aim.shown and aim.strides(aim.shown):
        side_view.draw(ui, route.inset(8, 4), aim, aim.shown)
    else:
        ui.paragraph(advice, route.inset(10, 2), size, QUIET, align="center", down=0.5)


def draw_target(ui: Ui, box: Box, scene: BattleScene, bug: Bug) -> None:
    """Over the selected bug's options, which the pointer is not near."""
    card, ui.floating = box.inset(7, 6).cut_right(_OPTIONS + 6)[0].moved(0, -1), True
    ui.rounded(card, CREAM, 12)
    if ui.controls.by_touch:  # a finger gets here without leaving the target first
        ui.area("Target", card)
    _draw_card(ui, card.inset(4, 3), scene, bug)
    ui.floating = False


def draw_watched(ui: Ui, box: Box, scene: BattleScene, bug: Bug) -> None:
    kind, reach = scene.rules.kinds[bug.kind], scene.rules.mobilities[bug.kind].reach
    card, facts = _frame(ui, box._replace(w=min(box.w, 640)), blocks=False).cut_left(_CARD, gap=6)
    _draw_card(ui, card, scene, bug)
    ui.rounded(facts, PAPER, 12)
    heading, body = facts.inset(12, 5).cut_top(24)
    price, owner = heading.cut_right(50)
    name = scene.text.name_of(bug.owner)
    is_ally = bug.owner != scene.viewer and scene.battle.allied(bug.owner, scene.viewer)
    ui.text(
        msg("{name}, your ally", name=name) if is_ally else name,
        owner,
        17,
        TEAMS[bug.owner].dark,
        Weight.BLACK,
        icon=TEAMS[bug.owner].symbol,
    )
    ui.text(str(kind.price), price, 17, weight=Weight.BLACK, align="right", icon="coin")
    sentences = [
        msg("Reach {length} mm.", length=reach),
        *(talent.explanation for talent in talents_of(kind) or [CRAWLS]),
    ]
    ui.paragraph(joined(" ", sentences), body, 14, QUIET)


def _frame(ui: Ui, box: Box, *, blocks: bool = True) -> Box:
    """A strip that only pointing opens must not take the pointer, or it would flicker."""
    ui.panel(box)
    ui.keep_clear(box)
    if blocks:
        ui.area("Inspector", box)
    return box.inset(9, 8).cut_bottom(3)[1]


def _draw_card(ui: Ui, box: Box, scene: BattleScene, bug: Bug) -> None:
    _draw_kind(ui, box, scene.rules.kinds[bug.kind], TEAMS[bug.owner])


@recorded
def _draw_kind(canvas: Canvas, box: Box, kind: Kind, tint: Tint) -> None:
    portrait, facts = box.cut_left(box.h, gap=8)
    canvas.disc(portrait.center, portrait.h, mix(tint.light, CREAM, 0.6), INK, 2)
    canvas.stamp(figure(kind.drawn_as, tint, canvas.px(portrait.h * 0.92)), portrait.moved(0, -4).center)
    name, stats, talents = facts.rows(3)
    canvas.text(bug_title(kind), name, 21, weight=Weight.BLACK)
    pieces.draw_stats(canvas, kind, stats.inset(0, -1))
    shown = talents_of(kind) or [CRAWLS]
    canvas.text(joined(", ", (talent.label for talent in shown)), talents, 14, QUIET)


def _draw_options(ui: Ui, box: Box, battle_input: BattleInput, aim: Aim) -> None:
    mobility = aim.rules.mobilities[aim.bug.kind]
    modes, actions, *cling = box.rows(3 if mobility.sticky else 2, 2 if mobility.sticky else 6)
    ui.tabs(modes, aim.mode, aim.modes, partial(setattr, aim, "mode"), size=14)
    stay, attack = actions.cut_left(92, gap=6)
    ui.button(
        msg_in("a bug does not move", "Stay"),
        stay,
        partial(battle_input.stay, aim.bug),
        size=15,
        tip=msg("Act without moving: take or guard the site that it touches."),
    )
    strike = Attack(aim.bug.id)
    refusal = battle_input.refusal(strike)
    ui.button(
        msg("Attack here"),
        attack,
        partial(battle_input.send_bug, strike),
        refusal=refusal,
        size=15,
        tip=msg("Attack what it touches, without moving."),
    )
    for row in cling:
        _draw_cling(ui, row, aim)


def _draw_cling(ui: Ui, row: Box, aim: Aim) -> None:
    """The slider's left end is off; the rest of it covers the levels that this bug could get to."""
    low, high = aim.cling_range

    def slide(share: float) -> None:
        aim.cling = round(low + share * (high - low)) if share else None

    share = 0 if aim.cling is None else (aim.cling - low) / max(high - low, 1)
    ui.slider(aim.cling_label, row, share, slide, width=80, id="Cling")
