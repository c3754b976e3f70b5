"""Adds the names that are written in Python to `weft`."""

from typing import Annotated, TypeVar

import weft

from . import behavior, crowd_module, nodes, owner, records, timers

_T = TypeVar("_T")

for _exported in (behavior.Behavior, behavior.action, behavior.event, crowd_module.CrowdModule, nodes.ActionNode,
                  nodes.ConditionNode, nodes.ControlNode, nodes.DecoratorNode, nodes.Status, owner.Handle,
                  records.Action, records.Agent, records.Asset, records.Color, records.Contact, records.Event,
                  records.Message, records.Path, records.RayHit, records.Slice, records.TileInfo, timers.after,
                  timers.every, timers.start):
    setattr(_exported, "__module__", "weft")
    setattr(weft, getattr(_exported, "__name__"), _exported)

setattr(weft, "Routine", owner.Routine)
for _role in ("Out", "InOut", "PerAgent"):
    setattr(weft, _role, Annotated[_T, _role])
