"""A field for a sentence or two, which wraps."""

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.input.editing import Field
from bugbattle.client.kit.theme import EDGE, FOCUS, INK, PAPER, QUIET, TINTS, WHITE, Weight, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.letters import boundaries
from bugbattle.engine.messages import Text

_SIZE, _LINE, _PADDING = 17, 22, 8


def height_for(ui: Ui, value: str, width: float) -> float:
    return len(_spans(ui, value, width)) * _LINE + 2 * _PADDING


def draw_text_box(ui: Ui, id_: str, box: Box, field: Field, hint: Text, submit: Callback) -> None:
    value, caret, inner = field.value, ui.controls.caret, box.inset(12, _PADDING)

    def point(at: Point) -> None:
        spans = _spans(ui, value, box.w)
        start, end = spans[max(0, min(int((at[1] - inner.y) // _LINE), len(spans) - 1))]
        line = value[start:end]
        ui.controls.caret.move(
            start + min(boundaries(line), key=lambda i: abs(inner.x + ui.caret_at(line, i, _SIZE) - at[0]))
        )

    ui.add(Control(id_, box, submit, point=point, field=field))
    editing = ui.is_focused(id_)
    ui.rounded(box, WHITE, 12, FOCUS if editing else EDGE, 2.5 if editing else 2)
    at, composing = min(caret.position, len(value)), caret.composing * editing
    shown = value[:at] + composing + value[at:]
    if not shown:
        ui.text(hint, inner.cut_top(_LINE)[0], _SIZE, mix(QUIET, PAPER, 0.25), Weight.BOLD)
    low, high = (at, at + len(composing)) if composing else caret.selection(value)
    spans, at = _spans(ui, shown, box.w), at + len(composing)
    caret_line = max(number for number, (start, _) in enumerate(spans) if start <= at)
    for number, ((start, end), row) in enumerate(
        zip(spans, inner.rows(len(spans), height=_LINE), strict=True)
    ):
        line = shown[start:end]
        if editing and low < end and high > start:
            for stretch in ui.stretches(line, max(low - start, 0), min(high, end) - start, row, _SIZE):
                ui.rounded(stretch, mix(TINTS["blue"].light, WHITE, 0.3), 4)
        ui.text(line.rstrip(), row, _SIZE)
        if editing and number == caret_line:
            ui.rounded(row._replace(x=row.x + ui.caret_at(line, at - start, _SIZE), w=2), INK, 1)


def _spans(ui: Ui, value: str, width: float) -> list[tuple[int, int]]:
    """Where each line begins and ends. A line keeps the spaces after it."""
    starts, at = [0], 0
    for line in ui.lines(value, width - 28, _SIZE, Weight.EXTRA_BOLD):
        words = line.split()
        for number, word in enumerate(words):
            found = max(value.find(word, at), at)
            if number == 0 and at:
                starts.append(found)
            at = found + len(word)
    return list(zip(starts, [*starts[1:], len(value)], strict=True))
