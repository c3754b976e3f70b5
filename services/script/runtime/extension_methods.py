"""The methods of `weft.Entity` and the vectors that are written in Python."""

from typing import Any

import weft

from . import native


def _behavior(self: weft.Entity, kind: type) -> Any:
    if not (isinstance(kind, type) and issubclass(kind, weft.Behavior)):
        raise TypeError(f"this needs a subclass of weft.Behavior, not {kind!r}")
    # Reading `world` raises StaleEntityError if the entity is gone.
    self.world
    running = native.session().behaviors.get(self, ())
    return next((each.object for each in running if isinstance(each.object, kind)), None)


def _names(entity: weft.Entity) -> list[str]:
    return dir(weft.Entity) + (entity.properties if entity else [])


def _copy_entity(entity: weft.Entity, memo: object = None) -> weft.Entity:
    return entity


def _formatted(vector: weft.Vec2, form: str) -> str:
    return f"({', '.join(format(part, form) for part in vector)})" if form else repr(vector)


for _name, _method in (("behavior", _behavior), ("__dir__", _names),
                       ("__copy__", _copy_entity), ("__deepcopy__", _copy_entity)):
    setattr(weft.Entity, _name, _method)
for _vector in (weft.Vec2, weft.Vec3):
    setattr(_vector, "__format__", _formatted)
