"""The plain values that the engine hands to scripts."""

from types import SimpleNamespace
from typing import Any, NamedTuple


class Color(NamedTuple):
    """Red, green, blue and opacity, from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0


class _WithValues(SimpleNamespace):
    """Shows its `values` as attributes too."""

    def __getattr__(self, key: str) -> Any:
        fields = vars(self)
        values = fields.get("values", {})
        if key in values:
            return values[key]
        raise AttributeError(f"{fields.get('name')} has no value {key}; it has {', '.join(values) or 'none'}")


class Event(_WithValues):
    """An event that was sent to an entity."""


class Message(_WithValues):
    """A message of the bus."""


class Action(SimpleNamespace):
    """An event of an action map."""


class Contact(SimpleNamespace):
    """A contact, as one of its entities sees it."""


class RayHit(SimpleNamespace):
    """The first body on a ray."""


class Slice(SimpleNamespace):
    """A named rectangle of a sprite's frame, in the world."""


class Asset(SimpleNamespace):
    """What the asset web knows of a file."""


class Agent(SimpleNamespace):
    """A copy of one agent's values."""


class TileInfo(SimpleNamespace):
    """What a tileset says of a tile."""


class Path(SimpleNamespace):
    """A way from one point to another."""
