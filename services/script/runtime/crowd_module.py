"""`weft.CrowdModule`, and how the engine calls one."""

from typing import Any

import weft

from .instance import Instance
from .session import Session

# By attribute, the values that single agents have of their own, by index.
Overrides = dict[str, dict[int, Any]]


class CrowdModule:
    """Code that works on the agents of one group."""

    entity: weft.Entity
    group: weft.AgentGroup
    _weft_overrides: Overrides

    def on_create(self) -> Any: ...

    def on_agents_created(self, ids: list[int]) -> Any: ...

    def on_agents_removed(self, ids: list[int]) -> Any: ...

    def before_move(self, seconds: float) -> None: ...

    def after_move(self, seconds: float) -> None: ...

    def on_reload(self) -> Any: ...

    def overrides(self, attribute: str) -> dict[int, Any]:
        if attribute not in self._weft_overrides:
            raise KeyError(f"{type(self).__name__} has no attribute {attribute} that is declared as weft.PerAgent")
        return self._weft_overrides[attribute]


class RunningModule(Instance):
    def __init__(self, session: Session, name: str, entity: weft.Entity, attributes: dict[str, object]) -> None:
        given = attributes | {"group": weft.AgentGroup(entity)}
        super().__init__(session.modules, session.instances, "crowd module", name, entity, given)

    def hook(self, method: str, attributes: dict[str, object], argument: object) -> None:
        if not self.is_disabled:
            vars(self.object).update(attributes)
            self.handle(getattr(self.object, method), argument)
