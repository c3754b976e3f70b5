"""Queries see bodies where the last Collide phase left them, oldest first. `groups` is separated by commas."""

from collections.abc import Sequence

from . import Entity, Handle, RayHit, _Point

def at(point: _Point, *, groups: str = "", exclude: Entity | None = None) -> list[Entity]: ...
def in_circle(center: _Point, radius: float, *, groups: str = "", exclude: Entity | None = None) -> list[Entity]: ...
def in_box(center: _Point, size: _Point, *, groups: str = "", exclude: Entity | None = None) -> list[Entity]: ...
def is_blocked(center: _Point, radius: float = 0, *, groups: str = "", exclude: Entity | None = None) -> bool:
    """Whether a solid body is there, static shapes included."""

def raycast(
    start: _Point, end: _Point, *, groups: str = "", exclude: Entity | None = None, only_solids: bool = False
) -> RayHit | None: ...
def add_static(
    corners: Sequence[_Point], *, name: str = "Static", group: str = "", is_solid: bool = True
) -> Handle: ...
def refresh() -> None:
    """Makes queries see the bodies where they are now."""
