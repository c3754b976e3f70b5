"""Assembles every glyph of Weft Sans: spaces the drawings and composes the rest. Needs python3-shapely."""

import unicodedata
from dataclasses import dataclass

from shapely import affinity, ops

from alphabets import ACCENTED, LETTERS, SMALL_CAPITALS, TWINS
from letters import DIGIT_WIDTH, DIGITS, LOWERCASE, UPPERCASE, Design
from strokes import Ink, draw
from symbols import ACCENTS, FIGURE_SIGNS, MISSING_GLYPH, SPACING_ACCENTS, SYMBOLS

X_HEIGHT = 520
CAP_HEIGHT = 700
MISSING = ""  # The key of .notdef, which has no character.

_SPACE_WIDTH = 270
_CEDILLA = "\u0327"
_OGONEK = "\u0328"
_ACCENTS_BELOW = ("\u0326", _CEDILLA, _OGONEK)
_DOTLESS = {"i": "ı", "і": "ı", "j": "ȷ"}
_CAPITAL_ACCENT_RISE = 168


@dataclass(frozen=True)
class Glyph:
    advance: int
    ink: Ink | None


def _spaced(left: int, right: int, ink: Ink) -> Glyph:
    x_min, _, x_max, _ = ink.bounds
    return Glyph(round(left + x_max - x_min + right), affinity.translate(ink, left - x_min))


def _designed(design: Design) -> Glyph:
    left, right, drawing = design
    return _spaced(left, right, draw(drawing))


def _small_capital(design: Design) -> Glyph:
    left, right, drawing = design
    # This takes the centre lines from the capitals' 40 and 660 to the small letters' 40 and 480.
    scale = 440 / 620
    ink = affinity.translate(draw(drawing, scale), 0, 40 - 40 * scale)
    return _spaced(round(left * 0.88), round(right * 0.88), ink)


def _tabular(drawing: str) -> Glyph:
    ink = draw(drawing)
    x_min, _, x_max, _ = ink.bounds
    return Glyph(DIGIT_WIDTH, affinity.translate(ink, (DIGIT_WIDTH - x_min - x_max) / 2))


def _small_digit(digit: str, x: int, y: int) -> Ink:
    return affinity.translate(draw(DIGITS[digit], scale=0.52, weight=0.74), x, y)


def _fraction(above: str, below: str) -> Glyph:
    slash = draw("*0.72 150,30 530,670")
    return _spaced(44, 44, ops.unary_union([_small_digit(above, 0, 328), slash, _small_digit(below, 480, 10)]))


def _accented(letter: str, accent: str, base: Glyph) -> Glyph:
    assert base.ink is not None
    x_min, _, x_max, _ = base.ink.bounds
    x = x_max - 44 if accent == _OGONEK else (x_min + x_max) / 2 + (20 if accent == _CEDILLA else 0)
    y = _CAPITAL_ACCENT_RISE if (letter.isupper() or letter == "h") and accent not in _ACCENTS_BELOW else 0
    ink = base.ink.union(affinity.translate(draw(ACCENTS[accent]), x, y))
    # An accent may be wider than a narrow letter; make room so that it clears the neighbours' ascenders.
    overhang = max(0, round(-ink.bounds[0]))
    return Glyph(base.advance + 2 * overhang, affinity.translate(ink, overhang))


def assemble() -> dict[str, Glyph]:
    """Every glyph, keyed by its character."""
    designs = LOWERCASE | UPPERCASE | SYMBOLS | LETTERS
    designs |= {char: designs[twin] for char, twin in TWINS.items()}
    glyphs = {char: _designed(design) for char, design in designs.items()}
    glyphs |= {char.lower(): _small_capital(designs[char]) for char in SMALL_CAPITALS}
    glyphs |= {char: _tabular(drawing) for char, drawing in (DIGITS | FIGURE_SIGNS).items()}
    glyphs |= {char: _spaced(60, 60, draw(ACCENTS[accent])) for char, accent in SPACING_ACCENTS.items()}
    glyphs |= {char: _spaced(44, 44, _small_digit(digit, 0, 380)) for char, digit in zip("¹²³", "123")}
    glyphs |= {"¼": _fraction("1", "4"), "½": _fraction("1", "2"), "¾": _fraction("3", "4")}
    glyphs[" "] = glyphs["\u00a0"] = Glyph(_SPACE_WIDTH, None)
    glyphs["\u00ad"] = glyphs["-"]
    glyphs[MISSING] = _designed(MISSING_GLYPH)
    for char in [*map(chr, range(0xC0, 0x100)), *ACCENTED, *ACCENTED.replace("İ", "").lower()]:
        if char not in glyphs:
            letter, accent = list(unicodedata.normalize("NFD", char))
            base = letter if accent in _ACCENTS_BELOW else _DOTLESS.get(letter, letter)
            glyphs[char] = _accented(letter, accent, glyphs[base])
    return glyphs
