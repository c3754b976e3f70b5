"""Writes weft_sans.ttf, the default font, next to this script.

    /usr/bin/python3 services/graphics/font/build.py

Needs python3-fonttools and python3-shapely. The same sources and package versions give the same bytes.
"""

from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

import kerning
from glyphs import CAP_HEIGHT, MISSING, X_HEIGHT, Glyph, assemble
from outlines import trace

UNITS_PER_EM = 1000
ASCENT = 950
DESCENT = -250
LINE_GAP = 0

_TIMESTAMP = 2082844800  # The Unix epoch in TrueType's calendar: fixed, so that builds repeat.


def _name(char: str) -> str:
    return ".notdef" if char == MISSING else f"uni{ord(char):04X}"


def _outline(glyph: Glyph) -> Any:
    pen = TTGlyphPen(None)
    if glyph.ink is not None:
        trace(glyph.ink, pen)
    return pen.glyph()


def _kern_table() -> Any:
    """The plain `kern` table, which Weft reads in full; it reads only a part of GPOS."""
    subtable = KernTable_format_0()
    subtable.coverage = 1
    subtable.kernTable = {(_name(left), _name(right)): amount for (left, right), amount in kerning.pairs().items()}
    table = newTable("kern")
    table.version = 0
    table.kernTables = [subtable]
    return table


def main() -> None:
    glyphs = assemble()
    chars = sorted(glyphs)
    builder = FontBuilder(UNITS_PER_EM, isTTF=True)
    builder.updateHead(created=_TIMESTAMP, modified=_TIMESTAMP)
    builder.setupGlyphOrder([_name(char) for char in chars])
    builder.setupCharacterMap({ord(char): _name(char) for char in chars if char != MISSING})
    outlines = {char: _outline(glyphs[char]) for char in chars}
    builder.setupGlyf({_name(char): outlines[char] for char in chars})
    builder.setupHorizontalMetrics(
        {_name(char): (glyphs[char].advance, getattr(outlines[char], "xMin", 0)) for char in chars})
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT, lineGap=LINE_GAP)
    builder.setupNameTable({
        "familyName": "Weft Sans", "styleName": "Regular", "uniqueFontIdentifier": "Weft Sans 1.000",
        "fullName": "Weft Sans", "psName": "WeftSans-Regular", "version": "Version 1.000"}, mac=False)
    builder.setupOS2(
        sTypoAscender=ASCENT, sTypoDescender=DESCENT, sTypoLineGap=LINE_GAP, usWinAscent=ASCENT,
        usWinDescent=-DESCENT, sxHeight=X_HEIGHT, sCapHeight=CAP_HEIGHT, usWeightClass=500, fsType=0,
        fsSelection=0x40, ulCodePageRange1=1)
    builder.setupPost(keepGlyphNames=False, underlinePosition=-105, underlineThickness=70)
    builder.font["kern"] = _kern_table()
    builder.font.recalcTimestamp = False
    path = Path(__file__).with_name("weft_sans.ttf")
    builder.save(str(path))
    print(f"{path.name}: {len(chars)} glyphs, {path.stat().st_size} bytes")


if __name__ == "__main__":
    main()
