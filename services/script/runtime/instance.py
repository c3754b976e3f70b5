"""The Owner of one behaviour, tree node or crowd module, which makes its Python object and applies reloads to it."""

from __future__ import annotations

from typing import Any

import weft

from .modules import ScriptModules
from .owner import Owner, Task


class Instance(Owner):
    """It is in `live` until it is closed. `given` has the attributes that the object gets before its `__init__`."""

    def __init__(self, modules: ScriptModules, live: dict[Instance, None], table: str, name: str, entity: weft.Entity,
                 given: dict[str, object]) -> None:
        label = f"the {table} {name} of {entity.name}"
        super().__init__(modules.errors, modules.clock, label, modules.place_of(table, name), entity)
        self._modules = modules
        self._live = live
        self.key = (table, name)
        self.object: Any = None
        self._given = given | {"entity": entity}
        self._creation: Task | None = None
        self._is_created = False
        live[self] = None

    def create(self) -> None:
        """Makes the object. If its script has not loaded, which has been reported, a reload tries again."""
        kind = self._modules.class_of(*self.key)
        self.is_disabled = kind is None
        self.object = self.call(self._construct, kind)
        if not self.is_disabled:
            self.connect()
            self._is_created = True
            if hasattr(self.object, "on_create"):
                self._creation = self.handle(self.object.on_create)
                self._is_created = not self.is_disabled

    def _construct(self, kind: Any) -> object:
        made = kind.__new__(kind)
        for name, value in self._given.items():
            setattr(made, name, value)
        made.__init__()
        return made

    def connect(self) -> None:
        """Finds the object's handlers, and subscribes to what they handle."""

    def quit(self) -> None:
        """Tells the object that the game is about to end."""

    def apply_reload(self) -> None:
        kind = self._modules.class_of(*self.key)
        if not self._is_created or (self._creation is not None and self._creation.has_failed):
            super().close()
            self.create()
        elif kind is not None:
            self.is_disabled = False
            self.call(setattr, self.object, "__class__", kind)
            self.connect()
            if hasattr(self.object, "on_reload"):
                self.handle(self.object.on_reload)

    def close(self) -> None:
        super().close()
        self._live.pop(self, None)
        self.object = None
        self.is_disabled = True
