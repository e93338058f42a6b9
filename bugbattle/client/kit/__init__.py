"""A small widget kit.

A screen keeps no widget objects. Its `draw` paints the whole frame from its own data, and each widget
that it paints registers a `Control` with a callback. Input is routed to the controls of the latest frame:

    class Greeting(Screen):
        def draw(self, ui: Ui) -> None:
            card = ui.box.place(400, 200)
            ui.panel(card)
            top, bottom = card.inset(24).rows(2, gap=12)
            ui.text(msg("Hello!"), top, size=32, align="center")
            ui.button(msg("Back"), bottom, self.close, primary=True)

Screens measure in units, and the window is never smaller than 1280 x 800 of them. Everything is rendered
at the real pixel size and cached, and a frame is drawn only when something has changed.
"""
