"""Paints shapes on an image. Needs python3-cairo, python3-pil and python3-shapely."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import cairo
from PIL import Image, ImageFilter
from shapely import geometry

from colors import Color
from shapes import Point, Shape

Picture = Any  # A Pillow image.


def _trace(context: Any, shape: Shape) -> None:
    if shape.is_empty:
        return
    if hasattr(shape, "geoms"):
        for part in shape.geoms:
            _trace(context, part)
    elif shape.geom_type == "Polygon":
        shape = geometry.polygon.orient(shape)
        for ring in (shape.exterior, *shape.interiors):
            _trace(context, ring)
            context.close_path()
    else:
        context.new_sub_path()
        for x, y in shape.coords:
            context.line_to(x, y)


class Easel:
    """A transparent image with its origin at the centre and y pointing down."""

    def __init__(self, width: int, height: int) -> None:
        self._size = (width, height)
        self._surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height)
        self._context = cairo.Context(self._surface)
        self._context.translate(width / 2, height / 2)
        self._context.set_line_cap(cairo.LINE_CAP_ROUND)
        self._context.set_line_join(cairo.LINE_JOIN_ROUND)

    @contextmanager
    def inside(self, shape: Shape) -> Iterator[None]:
        """Confines painting to `shape`."""
        self._context.save()
        _trace(self._context, shape)
        self._context.clip()
        yield
        self._context.restore()

    @contextmanager
    def posed(self, x: float = 0, y: float = 0, degrees: float = 0, scale: Point = (1, 1)) -> Iterator[None]:
        """Scales what is painted, turns it about the origin, then moves it by (x, y)."""
        self._context.save()
        self._context.translate(x, y)
        self._context.rotate(math.radians(degrees))
        self._context.scale(*scale)
        yield
        self._context.restore()

    def fill(self, shape: Shape, color: Color, alpha: float = 1) -> None:
        _trace(self._context, shape)
        self._context.set_source_rgba(*color, alpha)
        self._context.fill()

    def stroke(self, shape: Shape, color: Color, width: float, alpha: float = 1) -> None:
        _trace(self._context, shape)
        self._context.set_source_rgba(*color, alpha)
        self._context.set_line_width(width)
        self._context.stroke()

    def airbrush(self, shape: Shape, color: Color, blur: float, alpha: float = 1) -> None:
        """Fills `shape` with an edge blurred by a Gaussian of deviation `blur`."""
        if shape.is_empty:
            return
        left, top, right, bottom = shape.bounds
        x, y = math.floor(left - 3 * blur), math.floor(top - 3 * blur)
        # Cairo pads rows to four bytes and Pillow does not, so keep the width a multiple of four.
        width, height = 4 * math.ceil((right + 3 * blur - x) / 4), math.ceil(bottom + 3 * blur - y)
        sharp = cairo.ImageSurface(cairo.FORMAT_A8, width, height)
        context = cairo.Context(sharp)
        context.translate(-x, -y)
        _trace(context, shape)
        context.fill()
        soft = Image.frombytes("L", (width, height), bytes(sharp.get_data())).filter(ImageFilter.GaussianBlur(blur))
        pixels = memoryview(bytearray(soft.tobytes()))
        mask = cairo.ImageSurface.create_for_data(pixels, cairo.FORMAT_A8, width, height)
        self._context.set_source_rgba(*color, alpha)
        self._context.mask_surface(mask, x, y)

    def picture(self) -> Picture:
        """What has been painted, as RGBA with straight alpha."""
        return Image.frombytes("RGBA", self._size, bytes(self._surface.get_data()), "raw", "BGRa")
