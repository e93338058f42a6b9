"""Tiny fonts, so that no test depends on what is installed. Every glyph is a box, and has a name to read."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

EM = 1000
HEBREW = {"א": "alef", "ב": "bet", "ג": "gimel", "ל": "lamed", "\N{HEBREW LETTER FINAL NUN}": "nun"}


def _builder(names, unmapped=()):
    order = [".notdef", *names.values(), *unmapped]
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 600), (500, 600), (500, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(EM)
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap({ord(char): name for char, name in names.items()})
    builder.setupGlyf(dict.fromkeys(order, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(order, (600, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupPost()
    return builder


def _arabic():
    forms = ("init", "medi", "fina")
    builder = _builder({"ب": "beh", "ت": "teh"}, [f"beh.{form}" for form in forms])
    rules = "".join(f"feature {form} {{ sub beh by beh.{form}; }} {form};" for form in forms)
    builder.addOpenTypeFeatures(f"languagesystem arab dflt; {rules}")
    return builder


def _layered_emoji():
    """As on Windows: outlines with a palette."""
    builder = _builder({"🐞": "red", "👩": "woman", "👧": "girl", "\u200d": "joiner"}, ["layer", "family"])
    builder.addOpenTypeFeatures("feature ccmp { sub woman joiner girl by family; } ccmp;")
    builder.setupCPAL([[(1, 0, 0, 1)]])
    builder.setupCOLR({"red": [("layer", 0)]})
    return builder


def _pictured_emoji():
    """As on macOS: a PNG for each glyph."""
    builder, strike = _builder({"🦋": "blue"}), Strike(ppem=64)
    Image.new("RGBA", (40, 40), "blue").save(png := io.BytesIO(), "PNG")
    strike.glyphs["blue"] = Glyph(glyphName="blue", graphicType="png ", imageData=png.getvalue())
    builder.font["sbix"] = table = newTable("sbix")
    table.strikes[64] = strike
    return builder


def write_fonts(folder):
    """The paths by family name. The two that rank first are there to be passed over."""
    builders = {
        "arial": _builder({"ب": "lone", "🐞": "colorless"}),
        "lastresort": _builder({"ก": "placeholder"}),
        "somearabic": _arabic(),
        "somehebrew": _builder(HEBREW),
        "someindic": _builder({"क": "ka", "त": "ta", "ि": "i", "ক": "bengali.ka", "ে": "bengali.e"}),
        "sometamil": _builder({"க": "tamil.ka", "ெ": "tamil.e"}),
        "somelayers": _layered_emoji(),
        "somepictures": _pictured_emoji(),
    }
    paths = {name: str(folder / f"{name}.ttf") for name in (*builders, "broken", "gone")}
    for name, builder in builders.items():
        builder.save(paths[name])
    (folder / "broken.ttf").write_text("not a font")
    return paths
