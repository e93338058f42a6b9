"""The moving hand that shows a child what to press."""

import math

from bugbattle.client.kit import art
from bugbattle.client.kit.ui import Ui

_SIZE = 104
_FINGERTIP = 0.25, 0.45  # from the picture's center, in sizes
_TAPS, _TAP_SECONDS = 12, 0.9  # then it rests, so that a screen that is left alone uses no power


def point_at(ui: Ui, control_id: str, across: float = 0.62, down: float = 0.6) -> None:
    """Call it after all else is drawn. Near the window's bottom edge the hand comes from the left."""
    if not (control := ui.controls.all.get(control_id)) or not ui.on_top or ui.controls.dragging:
        return
    taps = ui.age(("hand", control_id), _TAPS * _TAP_SECONDS) / _TAP_SECONDS
    away = 9 * (1 - math.cos(math.tau * taps))
    hand, (x, y) = art.picture("expedition/hand", (ui.px(_SIZE),) * 2), control.box.at(across, down)
    side, length = (share * _SIZE for share in _FINGERTIP)
    if y + _SIZE < ui.box.bottom:
        ui.stamp(hand, (x + side + away / 3, y + length + away))
    else:
        x, y = control.box.at(0.08, 0.3)
        ui.stamp(art.turned(hand, 90), (x - length - away, y + side))
