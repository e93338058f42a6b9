"""The card table when nobody plays at this computer: no hand, no turn buttons, and everything larger."""

from collections.abc import Sequence

from bugbattle.client.cards.table.board import Board
from bugbattle.client.cards.table.podium import draw_podium, podium_box
from bugbattle.client.cards.table.scene import TableScene
from bugbattle.client.common.decor import Decor
from bugbattle.client.common.people.seating import Look, draw_avatar
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.recording import Recording
from bugbattle.client.kit.theme import GLOW, INK, SUN_LIP, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import msg

_ZOOM = 1.35  # the most at which a podium of eight fits every window


class BigScreen:
    def __init__(self, scene: TableScene) -> None:
        self._scene = scene
        self._background = Recording()

    def draw_table(
        self, ui: Ui, looks: Sequence[Look], progress: float | None, decor: Decor, dealer: int | None
    ) -> None:
        """`progress` is as for a `Board`. The `dealer` is a person for whom the podium waits."""
        scene = self._scene

        def paint(canvas: Canvas) -> None:
            board = Board(canvas, scene, looks, None, progress, decor)
            board.draw_middle()
            covered = podium_box(board.layout.mat, len(looks)) if scene.hand_result else None
            board.plates.draw("", "", covered)
            if not scene.hand_result:
                self._draw_turn(board)

        with ui.magnified(_ZOOM):
            board = Board(ui, scene, looks, None, progress, decor)
            self._background.draw(ui, (scene.revision, scene.effects.turning and progress, looks), paint)
            board.draw_race(ui)
            if scene.hand_result:
                draw_podium(ui, board.layout.mat, scene, looks, None)
                if dealer is not None:
                    words = msg("{name} deals the next hand", name=looks[dealer].name)
                    ui.pill(words, board.layout.chain.center, 22, GLOW, INK, "cards")
            ui.floating = True
            board.draw_effects({})
            board.render_ahead(ui)
            ui.floating, needed = False, board.to_match
        ui.keep_clear(*(box.scaled(_ZOOM) for box in needed))
        ui.keep_readable(*(box.scaled(_ZOOM) for box in (board.layout.own, *board.layout.plates)))

    def _draw_turn(self, board: Board) -> None:
        canvas, room, table = board.canvas, board.layout.own, self._scene.table
        look = board.looks[table.turn.seat]
        words = msg("{name}’s turn", name=look.name)
        width = canvas.measure(words, 28, Weight.BLACK)
        banner = room.place(min(room.w, width + 84), room.h)
        canvas.panel(banner, GLOW, banner.h / 2, SUN_LIP)
        avatar, line = banner.inset(0, 2).moved(0, -2).cut_left(50, gap=6)
        draw_avatar(canvas, look, avatar.at(0.45, 0.54), 54)
        canvas.text(
            words, line.cut_right(14)[1], 28 * (banner.w - 84) / width, weight=Weight.BLACK, align="center"
        )
        canvas.pill(msg("Hand {number}", number=table.hand_number), board.layout.log.center, 17)
