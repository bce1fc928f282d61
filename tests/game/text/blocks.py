"""Makes blocks.ttf, whose letters are blocks of different heights. It needs the package fonttools."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

# Each glyph is also at U+E000 plus its index here, where nothing joins it or turns it round.
GLYPHS = [".notdef", "a", "i", "stop", "beh", "beh.init", "alef", "alef.fina"]
LETTERS = {"あ": "a", "い": "i", "。": "stop", "ب": "beh", "ا": "alef"}
FEATURES = """
languagesystem arab dflt;
feature init { sub beh by beh.init; } init;
feature fina { sub alef by alef.fina; } fina;
"""


def block(height):
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in [(100, height), (900, height), (900, 0)]:
        pen.lineTo(corner)
    pen.closePath()
    return pen.glyph()


font = FontBuilder(1000, isTTF=True)
font.setupGlyphOrder(GLYPHS)
private = {0xE000 + index: name for index, name in enumerate(GLYPHS) if index > 0}
font.setupCharacterMap(private | {ord(letter): name for letter, name in LETTERS.items()})
font.setupGlyf({name: block(100 * (index + 1)) for index, name in enumerate(GLYPHS)})
font.setupHorizontalMetrics({name: (1000, 100) for name in GLYPHS})
font.setupHorizontalHeader(ascent=900, descent=-100)
font.setupNameTable({"familyName": "Blocks", "styleName": "Regular", "psName": "Blocks"})
font.setupOS2()
font.setupPost()
font.addOpenTypeFeatures(FEATURES)
font.save(Path(__file__).with_suffix(".ttf"))
