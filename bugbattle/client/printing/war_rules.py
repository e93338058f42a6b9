"""The rule sheet of War of Bugs, for a real table."""

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.theme import CREAM, INK
from bugbattle.client.printing import badges, leaflet
from bugbattle.client.war.board import pieces
from bugbattle.engine.messages import msg, msg_in
from bugbattle.war.model.maps import Suggested
from bugbattle.war.wording.talents import CANNOT_CLIMB, FLIES, JUMPS

_USUAL = Suggested()

_LEFT = (
    (
        msg("Getting ready"),
        (
            msg(
                "Any table will do. Books, mugs and pencils on it are the landscape. Put your artefacts far "
                "apart, each with a one-star base near it, and spread places for bases fairly between them."
            ),
            msg(
                "Everyone takes a race, spends {budget} coins on its bugs, and stands them by their "
                "artefact. Take {dice} dice cards, or more for a quicker game. The highest throw starts.",
                budget=_USUAL.budget,
                dice=_USUAL.dice,
            ),
        ),
    ),
    (
        msg("Your turn"),
        (
            msg("1. Throw the dice cards. Each that lands bug side up lets one base or one bug act, once."),
            msg(
                "2. Bases go first. A base earns a coin for each star and keeps them on its card. It may "
                "then spend them on bugs, which start on it and wait for your next turn."
            ),
            msg("3. Bugs move. Then all fights happen together. Then the survivors seize what they touch."),
        ),
    ),
    (
        msg("Moving"),
        (
            msg(
                "A bug’s move is its number of steps on the ruler. Slide the card without turning it, and "
                "bend the ruler along the way: climbing up and down counts too."
            ),
            msg(
                "A jumper clears things half as high as its move is long, and a flier things as high as its "
                "whole move. They count only the distance, and nobody can stop them in the air."
            ),
            msg(
                "Any bug may drop from any height for nothing, which ends its move. A bug may cross a spot "
                "where its card would not lie still, but not stop there."
            ),
        ),
    ),
)
_RIGHT = (
    (
        msg("Fighting"),
        (
            msg(
                "When your moving bug first touches an enemy, you may attack. If you do not, its owner may. "
                "Either way your bug stops; if neither of you wants to fight, it moves on. A bug that starts "
                "out touching an enemy may attack without moving, or leave freely."
            ),
            msg(
                "When all moves are made, the bugs that stopped to fight and all enemies touching them share "
                "out their attack among the opponents that they touch. Write it down in secret, then show "
                "it."
            ),
            msg(
                "A bug dies if the damage to it reaches its defence, but it still strikes. Lesser damage is "
                "forgotten at once."
            ),
        ),
    ),
    (
        msg("Guarding and seizing"),
        (
            msg(
                "A bug that ends its move at its own base or artefact goes on top and guards it. To touch "
                "that card is to touch all its guards."
            ),
            msg(
                "A bug that acted this turn and is still alive takes any unguarded card that it touches. A "
                "place becomes your base, with as many stars. An enemy base is swapped for one of yours, and "
                "its coins are lost. New bases work from your next turn."
            ),
        ),
    ),
    (
        msg("Winning"),
        (
            msg(
                "Seize an artefact and its owner is out, with all their bugs. Their bases become yours. The "
                "last player left wins."
            ),
            msg(
                "If you have to stop early, add up the prices of your bugs, your coins, and 5 for each star "
                "of your bases. The highest total wins."
            ),
        ),
    ),
)


def rule_sheet(*, low_ink: bool = False) -> Canvas:
    canvas, room = leaflet.headed(
        msg("War of Bugs"), msg("For 2 or more players. Seize every other player’s artefact.")
    )
    key, room = room.cut_top(96, gap=8)
    _draw_key(canvas, leaflet.heading(canvas, msg("On a bug’s card"), key), low_ink)
    for sections, column in zip((_LEFT, _RIGHT), room.columns(2, 30), strict=True):
        leaflet.passages(canvas, sections, column)
    return canvas


def _draw_key(canvas: Canvas, box: Box, low_ink: bool) -> None:
    talents = JUMPS, FLIES, CANNOT_CLIMB
    labels = (*pieces.STAT_LABELS, msg_in("bug card", "Price"), *(talent.label for talent in talents))
    marks = []
    for label, cell in zip(labels, box.cut_right(44)[1].columns(len(labels)), strict=True):
        mark, words = cell.cut_left(42, gap=6)
        canvas.text(label, words._replace(w=130), leaflet.BODY)
        marks.append(mark.place(36, 36))
    price, *talent_marks = marks[3:]
    badges.draw_stats(canvas, marks[:3], (8, 3, 2), low_ink)
    badges.draw_coin(canvas, price, 4, low_ink=low_ink)
    for talent, mark in zip(talents, talent_marks, strict=True):
        canvas.disc(mark.center, 34, INK)
        canvas.icon(talent.icon, mark.center, 24, CREAM)
