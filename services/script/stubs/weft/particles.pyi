"""Particles, which are only for show. The default count is the emitter's `Burst`."""

from . import Entity, _Point

def burst(emitter: Entity, count: int | None = None) -> None: ...
def burst_at(model: str, position: _Point, *, angle: float = 0, scale: float = 1, count: int | None = None) -> None:
    """A burst from a model that mixes in Emitter, with no entity."""

def clear() -> None: ...
