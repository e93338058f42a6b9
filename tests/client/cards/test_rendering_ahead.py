"""A card's pictures are rendered between frames, before the frame that shows them."""

from bugbattle.cards.model import Draw, End
from bugbattle.client.cards import faces
from bugbattle.client.kit.cache import clear_caches
from tests.support.card_table import sit_down


def test_no_face_is_rendered_while_a_frame_of_a_bot_s_play_is_drawn(driver, monkeypatch):
    clear_caches()
    hands = ["red ant", "red bee"], ["green ant", "blue moth"]
    table = sit_down(driver, "green termite", *hands)
    drawing, rendered = [], {}
    draw, draw_name = table.draw, faces.draw_name

    def note_drawing(ui):
        drawing.append(ui)
        draw(ui)
        drawing.clear()

    def note_face(canvas, card, *args):
        rendered.setdefault(card.name, []).append("in a frame" if drawing else "ahead")
        draw_name(canvas, card, *args)

    monkeypatch.setattr(table, "draw", note_drawing)
    monkeypatch.setattr(faces, "draw_name", note_face)
    table.submit(Draw())
    table.submit(End())
    driver.wait_until(lambda: table.scene.table.top == "green ant", step=1 / 60)
    assert rendered["green ant"] == ["ahead"]
