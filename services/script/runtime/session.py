"""The Python state of one host: its script modules, its live objects and its `random`."""

from __future__ import annotations

import gc
import importlib.util
import math
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any, ClassVar

import weft

from . import native
from .declarations import Catalog
from .instance import Instance
from .modules import ScriptModules


def _private_random(seed: int) -> ModuleType:
    """A copy of `random` with a state of its own, whose distributions use the exact functions."""
    spec: Any = PathFinder.find_spec("random")
    module: Any = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.seed(seed)
    module._log, module._exp = weft.math.log, weft.math.exp
    module._sin = lambda radians: weft.math.sin(math.degrees(radians))
    module._cos = lambda radians: weft.math.cos(math.degrees(radians))
    module._acos = lambda cosine: math.radians(weft.math.acos(cosine))
    return module


class Session:
    # The session whose modules are in `sys.modules`, of which the process has one.
    _active: ClassVar[Session | None] = None

    def __init__(self, seed: int) -> None:
        # An ordered set, oldest first.
        self.instances: dict[Instance, None] = {}
        self.behaviors: dict[weft.Entity, list[Instance]] = {}
        # The handlers of each behaviour class that has been used since the last reload.
        self.handlers: dict[type, Any] = {}
        self.failed_nodes: set[tuple[str, weft.Entity | None]] = set()
        self._random = _private_random(seed)
        self.modules = ScriptModules({"random": self._random}, self._disable_all)

    def activate(self) -> None:
        """Takes the interpreter over from the host that had it last."""
        if Session._active is not None:
            Session._active.modules.uninstall()
        Session._active = self
        self.modules.install()

    def update(self, catalog: Catalog) -> None:
        """Takes a new catalog, and reloads the scripts that have changed."""
        earlier, self.modules.catalog = self.modules.catalog, catalog
        if _texts(earlier) == _texts(catalog):
            return
        self.modules.errors.reported.clear()
        self.handlers.clear()
        self.failed_nodes.clear()
        reloaded = self.modules.reload()
        for declared in catalog.declarations.values():
            self.modules.get(declared.module)
        for instance in list(self.instances):
            now = catalog.declarations.get(instance.key)
            if now is not None and (instance.is_disabled or now.module in reloaded):
                instance.place = (now.file, now.line)
                instance.apply_reload()
            elif now is None and (gone := earlier.declarations.get(instance.key)) is not None:
                native.report(gone.file, 0, f"the {gone.table} {gone.name} is gone, and its objects keep their code",
                              "", False)

    def _disable_all(self) -> None:
        for instance in self.instances:
            instance.is_disabled = True

    def random_state(self) -> int:
        return hash(self._random.getstate()[1])

    def announce_quit(self) -> None:
        for instance in list(self.instances):
            instance.quit()

    def close(self) -> None:
        for instance in reversed(list(self.instances)):
            instance.close()
        self.modules.close()
        self.modules.uninstall()
        Session._active = None
        # The interpreter never ends, so this is what closes the files that scripts left open.
        vars(self.modules).clear()
        vars(self).clear()
        gc.collect()


def _texts(catalog: Catalog) -> dict[str, tuple[str, bool]]:
    return {module: (source.text, source.is_valid) for module, source in catalog.sources.items()}
