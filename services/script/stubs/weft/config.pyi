"""The settings, by `Section.Key`."""

from typing import TypeVar, overload

from . import Color, Vec2, Vec3, _Value

_T = TypeVar("_T", bool, int, float, str, Vec2, Vec3, Color)

@overload
def get(name: str, default: None = None) -> str: ...
@overload
def get(name: str, default: _T) -> _T:
    """A setting, read as the type of the default."""

def get_all(name: str) -> list[str]:
    """Each value of a repeated key."""

def set(name: str, value: _Value) -> None:
    """Changes a setting for this run."""

def save(name: str, value: _Value) -> None:
    """Changes a setting, and keeps it in the player's own file."""
