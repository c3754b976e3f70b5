"""The script modules of one host. While that host has the interpreter they are in `sys.modules`, and `import` finds
scripts by their asset names."""

from __future__ import annotations

import importlib.util
import linecache
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

import weft

from . import native
from .declarations import Catalog
from .error_log import ErrorLog
from .live_patch import LivePatch
from .owner import Clock, Owner
from .source import Source


class ScriptModules:
    """`own` has further modules of which each host has its own copy. `on_interrupt` is called after Ctrl-C."""

    def __init__(self, own: dict[str, ModuleType], on_interrupt: Callable[[], None]) -> None:
        self.catalog = Catalog([])
        self.clock = Clock()
        self.errors = ErrorLog(self.current_files, on_interrupt)
        self._own = own
        self._shadowed: dict[str, ModuleType] = {}
        self._modules: dict[str, ModuleType] = {}
        # For each module, the text that it runs and the owner of what its top level started.
        self._versions: dict[str, tuple[Source, Owner]] = {}
        self._failed: set[str] = set()
        # By file, the module that was made from it.
        self._compiled: dict[str, str] = {}

    def install(self) -> None:
        mine = self._own | self._modules
        self._shadowed = {name: sys.modules[name] for name in mine if name in sys.modules}
        sys.modules.update(mine)
        finders: list[Any] = sys.meta_path
        finders.insert(finders.index(PathFinder) if PathFinder in finders else len(finders), self)

    def uninstall(self) -> None:
        for name in self._own | self._modules:
            sys.modules.pop(name, None)
        sys.modules.update(self._shadowed)
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        sources = self.catalog.sources
        if name in sources:
            loader: Any = self
            spec = ModuleSpec(name, loader, origin=sources[name].file)
            spec.has_location = True
            return spec
        if f"{name}#2" in sources and name not in sys.stdlib_module_names:
            raise ImportError(f"several scripts are called {name}; rename all but one")
        return None

    def create_module(self, spec: ModuleSpec) -> None: ...

    def exec_module(self, module: ModuleType) -> None:
        self._modules[module.__name__] = module
        try:
            self._versions[module.__name__] = self._run(module)
        except BaseException:
            del self._modules[module.__name__]
            raise

    def _run(self, module: ModuleType) -> tuple[Source, Owner]:
        source = self.catalog.sources[module.__name__]
        if not source.is_valid:
            raise ImportError(f"the script {source.name} has errors")
        _show_in_tracebacks(source)
        self._compiled[source.file] = module.__name__
        owner = Owner(self.errors, self.clock, f"the script {source.name}", (source.file, 0))
        outer = native.swap_owner(owner)
        try:
            exec(compile(source.text, source.file, "exec", dont_inherit=True), vars(module))
        except BaseException:
            owner.close()
            raise
        finally:
            native.swap_owner(outer)
        return source, owner

    def get(self, name: str) -> ModuleType | None:
        """A script's module, which is run if it has not been. Gives None, and reports why once, if that fails."""
        source = None if self.errors.is_interrupted else self.catalog.sources.get(name)
        if name not in self._modules and name not in self._failed and source is not None and source.is_valid:
            spec: Any = self.find_spec(name)
            sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                self.exec_module(sys.modules[name])
            except BaseException as error:
                del sys.modules[name]
                self._failed.add(name)
                self.errors.report(error, (source.file, 0), f"the script {source.name} did not load")
        return self._modules.get(name)

    def place_of(self, table: str, name: str) -> tuple[str, int]:
        declared = self.catalog.declarations.get((table, name))
        return (declared.file, declared.line) if declared is not None else ("", 0)

    def class_of(self, table: str, name: str) -> type | None:
        """Gives None for a class that is missing, which is reported once."""
        declared = self.catalog.declarations.get((table, name))
        module = self.get(declared.module) if declared is not None else None
        kind = getattr(module, name, None)
        if declared is not None and isinstance(kind, type) and issubclass(kind, getattr(weft, declared.base)):
            return kind
        if declared is None or module is not None:
            native.report(*self.place_of(table, name), f"no script that has loaded has the {table} {name}", "", True)
        return None

    def reload(self) -> set[str]:
        """Runs the scripts that have changed again, and those that import them: all or none. Gives their names."""
        catalog = self.catalog
        self._failed.clear()
        changed = {name for name, (source, _) in self._versions.items()
                   if name in catalog.sources and catalog.sources[name].is_valid
                   and catalog.sources[name].text != source.text}
        due = [name for name in catalog.with_imports(list(self._versions))
               if name in self._versions and changed.intersection(catalog.with_imports([name]))]
        patch, fresh = LivePatch(), {}
        for name in due:
            try:
                with patch.into(self._modules[name]):
                    fresh[name] = self._run(self._modules[name])
            except BaseException as error:
                self.errors.report(error, (catalog.sources[name].file, 0), "the last good version stays")
                patch.undo()
                for _, owner in fresh.values():
                    owner.close()
                for source, _ in self._versions.values():
                    _show_in_tracebacks(source)
                return set()
        patch.commit()
        for name in due:
            self._versions[name][1].close()
        self._versions.update(fresh)
        return set(due)

    def current_files(self) -> dict[str, str]:
        """Maps the file that each script was compiled from to its file now, which differs if the script has moved."""
        sources = self.catalog.sources
        return {file: sources[name].file if name in sources else file for file, name in self._compiled.items()}

    def close(self) -> None:
        for _, owner in reversed(self._versions.values()):
            owner.close()


def _show_in_tracebacks(source: Source) -> None:
    """Gives tracebacks the text that runs, since the file may be in a pack or may have changed."""
    linecache.cache[source.file] = (len(source.text), None, [line + "\n" for line in source.text.split("\n")],
                                    source.file)
