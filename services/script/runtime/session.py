"""All that Python holds for one host."""

from __future__ import annotations

import gc
import importlib.util
import math
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any, ClassVar

import weft

from . import behavior, native
from .declarations import Catalog
from .instance import Instance
from .modules import ScriptModules
from .owner import Clock, describe
from .signatures import reword


def _own_random(seed: int) -> ModuleType:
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
    _active: ClassVar[Session | None] = None

    def __init__(self, seed: int) -> None:
        self.catalog = Catalog([])
        self.clock = Clock()
        # A dict keeps them oldest first.
        self.instances: dict[Instance, None] = {}
        self.behaviors: dict[weft.Entity, list[behavior.RunningBehavior]] = {}
        self.failed_nodes: set[tuple[str, weft.Entity | None]] = set()
        # After Ctrl-C has broken into one script, the next could loop as well.
        self.is_interrupted = False
        self._random = _own_random(seed)
        self._modules = ScriptModules(self, {"random": self._random})
        self._handlers: dict[type, behavior.Handlers] = {}
        self._reported: set[tuple[object, ...]] = set()

    def activate(self) -> None:
        """Takes the interpreter over from the host that had it last."""
        if Session._active is not None:
            Session._active._modules.uninstall()
        Session._active = self
        self._modules.install()

    def update(self, catalog: Catalog) -> None:
        """Follows the scripts as they are now."""
        earlier, self.catalog = self.catalog, catalog
        if _texts(earlier) == _texts(catalog):
            return
        self._reported.clear()
        self._handlers.clear()
        self.failed_nodes.clear()
        reloaded = self._modules.reload()
        for declared in catalog.declarations.values():
            self._modules.get(declared.module)
        for instance in list(self.instances):
            now = catalog.declarations.get(instance.key)
            if now is not None and (instance.is_off or now.module in reloaded):
                instance.place = (now.file, now.line)
                instance.follow_reload()
            elif now is None and (gone := earlier.declarations.get(instance.key)) is not None:
                native.report(gone.file, 0, f"the {gone.table} {gone.name} is gone, and its objects keep their code",
                              "", False)

    def place_of(self, table: str, name: str) -> tuple[str, int]:
        declared = self.catalog.declarations.get((table, name))
        return (declared.file, declared.line) if declared is not None else ("", 0)

    def class_of(self, table: str, name: str) -> type | None:
        """Gives None for a class that is missing, which is reported once."""
        declared = self.catalog.declarations.get((table, name))
        module = self._modules.get(declared.module) if declared is not None else None
        kind = getattr(module, name, None)
        if declared is not None and isinstance(kind, type) and issubclass(kind, getattr(weft, declared.base)):
            return kind
        if declared is None or module is not None:
            native.report(*self.place_of(table, name), f"no script that has loaded has the {table} {name}", "", True)
        return None

    def handlers_of(self, kind: type) -> behavior.Handlers:
        if kind not in self._handlers:
            self._handlers[kind] = behavior.handlers_of(kind)
            self._check_actions(kind)
        return self._handlers[kind]

    def _check_actions(self, kind: type) -> None:
        """Reports the handlers of a class that no action map can call."""
        handled = {subject[1:]: names for subject, names in self._handlers[kind].items() if subject[0] == "action"}
        actions = native.action_phases() if handled else {}
        for (action, phase), names in handled.items():
            if fault := behavior.action_fault(actions, action, phase):
                code = getattr(getattr(kind, names[0]), "__code__", None)
                file = code and self._modules.present_files().get(code.co_filename)
                place = (file, code.co_firstlineno) if code and file else self.place_of("behavior", kind.__name__)
                native.report(*place, *fault, True)

    def report(self, error: BaseException, fallback: tuple[str, int], outcome: str) -> None:
        """Reports an exception at its innermost line in a script, unless one like it came from there before."""
        reword(error)
        frames, summary, whole = describe(error)
        files = self._modules.present_files()
        places = ((files[each.filename], each.lineno or 0) for each in reversed(frames) if each.filename in files)
        file, line = next(places, fallback)
        if isinstance(error, KeyboardInterrupt):
            weft.quit()
            self.is_interrupted = True
            for instance in self.instances:
                instance.is_off = True
        if isinstance(error, SystemExit):
            outcome += "; weft.quit() ends the game"
        if (file, line, type(error)) not in self._reported:
            self._reported.add((file, line, type(error)))
            native.report(file, line, summary, f"{outcome}\n{whole}" if frames else outcome, True)

    def random_state(self) -> int:
        return hash(self._random.getstate()[1])

    def announce_quit(self) -> None:
        for instance in list(self.instances):
            if isinstance(instance, behavior.RunningBehavior):
                instance.say_farewell("on_quit")

    def close(self) -> None:
        for instance in reversed(list(self.instances)):
            instance.close()
        self._modules.close()
        self._modules.uninstall()
        Session._active = None
        # The interpreter never ends, so this is what closes the files that scripts left open.
        vars(self._modules).clear()
        vars(self).clear()
        gc.collect()


def _texts(catalog: Catalog) -> dict[str, tuple[str, bool]]:
    return {module: (source.text, source.is_sound) for module, source in catalog.sources.items()}
