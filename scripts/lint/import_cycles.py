"""Checks that the modules of a flat Python package do not import one another in a circle.

usage: import_cycles.py FOLDER    Every import counts, also one in a function or under TYPE_CHECKING.
"""

import ast
import graphlib
import sys
from collections.abc import Iterator
from pathlib import Path


def imported_modules(file: Path) -> Iterator[str]:
    """The modules of its own package that a file may import, relatively or as `weft_runtime.module`."""
    for node in ast.walk(ast.parse(file.read_bytes(), file)):
        if isinstance(node, ast.ImportFrom):
            origin = ["weft_runtime"] * node.level + ([node.module] if node.module else [])
            names = [".".join([*origin, alias.name]) for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("weft_runtime."))


def main(folder: Path) -> str | None:
    graph = {file.stem: sorted(imported_modules(file)) for file in sorted(folder.glob("*.py*"))}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return f"{folder}: error: a circle of imports: {' imports '.join(reversed(error.args[1]))}"
    return None if graph else f"{folder}: error: there is no Python module here"


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
