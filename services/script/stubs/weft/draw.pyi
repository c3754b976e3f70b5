"""What is drawn shows until the next step. A width of 0 fills a shape. An anchor is `world`, or a place in the view
such as `top_left`, `center` or `bottom`."""

from collections.abc import Sequence

from . import _Point, _Tint

def line(
    start: _Point, end: _Point, *, color: _Tint = ..., width: float = 1, layer: int = 1000, anchor: str = "world"
) -> None: ...
def circle(
    center: _Point, radius: float, *, color: _Tint = ..., width: float = 0, layer: int = 1000, anchor: str = "world"
) -> None: ...
def box(
    center: _Point, size: _Point, *, color: _Tint = ..., width: float = 0, layer: int = 1000, anchor: str = "world"
) -> None: ...
def polygon(
    points: Sequence[_Point], *, color: _Tint = ..., width: float = 0, layer: int = 1000, anchor: str = "world"
) -> None:
    """One that is filled must be convex."""

def text(
    text: object,
    position: _Point,
    *,
    color: _Tint = ...,
    size: float = 24,
    align: str = "left",
    layer: int = 1000,
    anchor: str = "world",
) -> None: ...
