"""A base's shop, and the row of a bug for sale that the army builder uses too."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, INK, QUIET, TEAMS, Tint, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.board import pieces
from bugbattle.engine.messages import Text, capitalized, content, msg, plural
from bugbattle.war.model.races import Kind
from bugbattle.war.model.state import Battle, Produce
from bugbattle.war.planning.shop import EARNS_FIRST, offers
from bugbattle.war.rules.rules import WarRules
from bugbattle.war.wording.battle import as_lines
from bugbattle.war.wording.talents import talents_of

EARN = "Earn"  # untranslated: an id


def buy_control(kind: Kind) -> str:
    return f"Buy {kind.name}"  # untranslated: an id


def draw_shop(
    ui: Ui, box: Box, rules: WarRules, battle: Battle, index: int, send: Callable[..., None]
) -> None:
    base, seat = battle.sites[index], battle.turn.seat
    ui.panel(box)
    ui.keep_clear(box)
    heading, body = box.inset(10, 8).cut_top(42, gap=6)
    button, savings = heading.cut_right(128, gap=4)
    saved = msg("{coins} saved", coins=base.money)
    ui.text(saved, savings.inset(4, 0), 22, weight=Weight.BLACK, icon="coin")
    earn = Produce(index)
    refusal = rules.referee.refusal(battle, seat, earn)
    tip = plural(
        "Uses one action, and adds {n} coin to this base’s savings.",
        "Uses one action, and adds {n} coins to this base’s savings.",
        base.tier,
    )
    ui.button(
        msg("Earn {coins}", coins=base.tier),
        button,
        partial(send, earn),
        id=EARN,
        primary=True,
        refusal=refusal,
        tip=tip,
        size=20,
    )
    roster = offers(rules, battle, seat, index)
    body = body.cut_bottom(6)[1]
    height = max(48, min(66, (body.h - 16) / 5))
    # Every row is laid out, so that a hint can scroll to any of them.
    with ui.scrolling("Shop", body, len(roster) * (height + 4) - 4) as rows:
        for (kind, actions, refused), cell in zip(roster, rows.rows(len(roster), 4, height), strict=True):
            about = kind_tip(kind, "" if refusal else EARNS_FIRST)
            control = Control(
                buy_control(kind), cell, partial(send, *actions), refused, None if refused else about
            )
            price, face = ui.pad(control, radius=12).inset(6, 2).cut_right(58)
            draw_offer(ui, kind, TEAMS[seat], face, faded=bool(refused))
            ui.text(str(kind.price), price, 21, QUIET if refused else INK, Weight.BLACK, "right", "coin")


def draw_offer(canvas: Canvas, kind: Kind, tint: Tint, box: Box, *, faded: bool = False) -> None:
    picture, facts = box.cut_left(48, gap=6)
    canvas.art(pieces.portrait(kind), picture.inset(0, 2), tint, opacity=0.55 if faded else 1)
    name, stats = facts.place(facts.w, 44).cut_top(21)
    words = capitalized(content(kind.name))
    size = canvas.size_to_fit(words, name.w, 17, Weight.BLACK)  # a name may be long
    canvas.text(words, name, size, QUIET if faded else INK, Weight.BLACK)
    pieces.draw_stats(canvas, kind, stats)
    icons = [icon for _, icon, _ in talents_of(kind)]
    beside = max(0, int((stats.w - 102) / 20))  # the rest go on the portrait
    for place, icon in enumerate(icons[:beside]):
        canvas.icon(icon, (stats.x + 111 + 20 * place, stats.center[1]), 19, QUIET)
    for place, icon in enumerate(icons[beside:]):
        canvas.disc(spot := (picture.x + 8 + 16 * place, stats.bottom - 5), 17, INK)
        canvas.icon(icon, spot, 12, CREAM)


def kind_tip(kind: Kind, note: Text = "") -> Tip:
    facts = msg(
        "Move {move}, attack {attack}, defence {defence}.",
        move=kind.move,
        attack=kind.attack,
        defence=kind.defence,
    )
    return Tip(as_lines([facts, *(text for _, _, text in talents_of(kind)), note]))
