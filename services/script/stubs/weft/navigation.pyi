"""Ways around solids. A walker is an entity or a radius. None means that there is no way."""

from collections.abc import Sequence
from typing import final

from . import Entity, Path, Vec2, _Point

@final
class FlowField:
    """The way from everywhere to the cheapest of some goals, as things were when it was made."""
    def direction_from(self, point: _Point) -> Vec2 | None: ...
    def distance_from(self, point: _Point) -> float | None:
        """The length that is left, which may be up to 9% too long."""
    def goal_from(self, point: _Point) -> int | None:
        """The index of the goal that the way leads to."""

def find_path(start: _Point, goal: _Point, *, walker: Entity | float = 0, within: float = 0) -> Path | None: ...
def distance(start: _Point, goal: _Point, *, walker: Entity | float = 0) -> float | None: ...
def flow_to(goals: Sequence[_Point], *, walker: Entity | float = 0, within: float = 0) -> FlowField:
    """Asking again costs little until the terrain changes, or a goal moves to another cell."""
