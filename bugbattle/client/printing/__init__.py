"""Print and play: PDFs to cut out, drawn with the art and the data of the screen.

docs/players/print.md has more.
"""
