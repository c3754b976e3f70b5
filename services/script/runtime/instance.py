"""The owner of an object of a class that a data file names."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import weft

from .owner import Owner, Task

if TYPE_CHECKING:
    from .session import Session


class Instance(Owner):
    """`given` holds the attributes that the object has before its `__init__` runs."""

    def __init__(self, session: Session, table: str, name: str, entity: weft.Entity, given: dict[str, object]) -> None:
        super().__init__(session, f"the {table} {name} of {entity.name}", session.place_of(table, name), entity)
        self.key = (table, name)
        self.object: Any = None
        self._given = given | {"entity": entity}
        self._creation: Task | None = None
        self._is_created = False
        session.instances[self] = None

    def create(self) -> None:
        """Makes the object. If its script has not loaded, which has been reported, a reload tries again."""
        kind = self.session.class_of(*self.key)
        self.is_off = kind is None
        self.object = self.call(self._construct, kind)
        if not self.is_off:
            self.connect()
            self._is_created = True
            if hasattr(self.object, "on_create"):
                self._creation = self.handle(self.object.on_create)
                self._is_created = not self.is_off

    def _construct(self, kind: Any) -> object:
        made = kind.__new__(kind)
        for name, value in self._given.items():
            setattr(made, name, value)
        made.__init__()
        return made

    def connect(self) -> None:
        """Looks the object's handlers up."""

    def follow_reload(self) -> None:
        kind = self.session.class_of(*self.key)
        if not self._is_created or (self._creation is not None and self._creation.has_failed):
            super().close()
            self.create()
        elif kind is not None:
            self.is_off = False
            self.call(setattr, self.object, "__class__", kind)
            self.connect()
            if hasattr(self.object, "on_reload"):
                self.handle(self.object.on_reload)

    def close(self) -> None:
        super().close()
        self.session.instances.pop(self, None)
        self.object = None
        self.is_off = True
