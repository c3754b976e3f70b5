"""The plain sprites: HUD panels, the key cap and the shadow. Needs the packages of canvas.py."""

from canvas import Canvas
from colors import mix
from easel import Picture
from palette import BLACK, CREAM, INK, STRAW, WHITE
from shapes import box, circle


def paint_panel(width: int, height: int, opacity: float = 0.82) -> Picture:
    canvas = Canvas(width, height)
    panel = box(2 - width / 2, 2 - height / 2, width / 2 - 2, height / 2 - 2, 34)
    canvas.fill(panel, mix(INK, BLACK, 0.4), opacity)
    canvas.stroke(panel.buffer(-1.5), mix(INK, BLACK, 0.4), 3, 0.6)
    canvas.stroke(panel.buffer(-7), STRAW.light, 2.5, 0.36)
    return canvas.picture()


def paint_keycap(width: int = 80) -> Picture:
    canvas = Canvas(width, 80)
    side = width / 2
    skirt, face = box(5 - side, -35, side - 5, 35, 13), box(10 - side, -32, side - 10, 26, 10)
    canvas.stroke(skirt, INK, 6)
    canvas.fill(skirt, CREAM.dark)
    canvas.fill(face, CREAM.light)
    with canvas.inside(face):
        canvas.airbrush(box(14 - side, -6, side - 14, 30), CREAM.base, 8)
    canvas.stroke(face.buffer(-1), WHITE, 2, 0.8)
    return canvas.picture()


def paint_shadow() -> Picture:
    canvas = Canvas(128, 128)
    canvas.airbrush(circle(0, 0, 42), BLACK, 8, 0.35)
    return canvas.picture()
