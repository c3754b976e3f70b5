"""What an exported game carries of Python: the standard library, and the packages that its scripts import."""

import ast
import contextlib
import fnmatch
import importlib
import importlib.util
import marshal
import os
import sys
import warnings
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES, PathFinder, SourceFileLoader
from typing import Any, NamedTuple

from .declarations import Catalog
from .source import is_reserved

# Tools, tests, terminals and this machine's own settings. Each is carried after all if something imports it.
_EXCLUDED = ("test", "_test*", "_ctypes_test", "xx*", "_xx*", "idlelib", "lib2to3", "ensurepip", "venv", "distutils",
             "pydoc_data", "tkinter", "_tkinter", "turtle*", "curses", "_curses*", "readline", "_dbm", "_gdbm", "nis",
             "ossaudiodev", "config-*", "site-packages", "dist-packages", "sitecustomize", "EXTERNALLY-MANAGED")
_AT_START = frozenset(sys.modules)
# The .pyc flags for code that is never checked against its source, since an archive may not keep file times.
_UNCHECKED = (1).to_bytes(4, "little")


class CarriedFile(NamedTuple):
    """`name` is a path from Python's home folder. `code`, if given, is written instead of the bytes of `source`."""

    name: str
    source: str
    code: bytes | None = None


def carried_files(catalog: Catalog, packages: list[str]) -> list[CarriedFile]:
    for name in packages:
        if not name.partition(".")[0].isidentifier() or importlib.util.find_spec(name.partition(".")[0]) is None:
            raise ImportError(f"this Python has no package {name}; name it as a script would import it")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # Only importing a package tells which others it needs.
        for name in (*sorted(set(_external_imports(catalog))), *packages):
            _import(name, is_optional=name not in packages)
        used = {name.partition(".")[0] for name in sys.modules.keys() - _AT_START}
        places = _standard_library(used)
        for name in sorted(used):
            places += [] if is_reserved(name) else _package(name)
        home = "lib/python{}.{}".format(*sys.version_info)
        files = {name: source for top, place in places for name, source in _walk(f"{home}/{top}", place)}
        return [each for name, source in sorted(files.items()) for each in _with_code(name, source)]


def _is_excluded(name: str) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in _EXCLUDED)


def _external_imports(catalog: Catalog) -> Iterator[str]:
    """What scripts may import that is neither a script nor carried in any case."""
    scripts = {source.name for source in catalog.sources.values()}
    for node in (node for outline in catalog.outlines.values() for node in outline.nodes):
        names = [alias.name for alias in node.names] if isinstance(node, (ast.Import, ast.ImportFrom)) else []
        for name in (f"{node.module}.{each}" for each in names) if isinstance(node, ast.ImportFrom) else names:
            top = name.partition(".")[0]
            if _is_excluded(top) if is_reserved(top) else top not in scripts:
                yield name


def _import(name: str, is_optional: bool) -> None:
    try:
        importlib.import_module(name)
    except BaseException as error:
        # The last part may be no module, and `weft check` has passed a missing package only if its import is guarded.
        is_missing = isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}.")
        if not (is_missing and is_optional):
            raise ImportError(f"the Python package {name} cannot be carried, since importing it raised {error!r}")


def _standard_library(used: set[str]) -> list[tuple[str, str]]:
    """The name in the export and the place of each module, package and file at the top."""
    folders = [("", os.path.dirname(ast.__file__))]
    folders += [("lib-dynload/", folder) for folder in sys.path if os.path.basename(folder) == "lib-dynload"]
    return [(prefix + name, f"{folder}/{name}") for prefix, folder in folders if os.path.isdir(folder)
            for name in os.listdir(folder)
            if name != "lib-dynload" and ((stem := name.partition(".")[0]) in used or not _is_excluded(stem))]


def _package(name: str) -> list[tuple[str, str]]:
    """A package's folders or file, its metadata, and the libraries that its wheel brought."""
    spec = PathFinder.find_spec(name)
    own = [] if spec is None else list(spec.submodule_search_locations or [spec.origin or ""])
    found = list(own)
    for place in own:
        folder = os.path.dirname(place)
        for other in os.listdir(folder):
            is_metadata = other.lower().startswith(f"{name.lower()}-") and other.endswith("-info")
            if is_metadata or (other.endswith(".libs") and _links_into(place, other)):
                found.append(f"{folder}/{other}")
    return [(os.path.basename(place), place) for place in found]


def _links_into(package: str, folder_name: str) -> bool:
    for _, file in _walk("", package):
        if file.endswith(tuple(EXTENSION_SUFFIXES)):
            with open(file, "rb") as extension:
                if os.fsencode(f"/{folder_name}") in extension.read():
                    return True
    return False


def _walk(name: str, place: str, above: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    real = os.path.realpath(place)
    if os.path.isfile(real):
        yield name, real
    elif os.path.isdir(real) and real not in above and os.path.basename(place) not in ("__pycache__", "tests"):
        for inner in os.listdir(real):
            yield from _walk(f"{name}/{inner}", f"{real}/{inner}", (*above, real))


def _with_code(name: str, source: str) -> Iterator[CarriedFile]:
    """A file and its .pyc. An export is read-only, so with no .pyc every start would compile what it imports."""
    yield CarriedFile(name, source)
    # A package may hold a template that is no Python.
    with contextlib.suppress(SyntaxError, ValueError):
        if name.endswith(".py"):
            loader = SourceFileLoader("carried", source)
            digest: Any = importlib.util.source_hash(loader.get_data(source))
            header = importlib.util.MAGIC_NUMBER + _UNCHECKED + digest
            code = marshal.dumps(loader.get_code("carried"))
            yield CarriedFile(importlib.util.cache_from_source(name), source, header + code)
