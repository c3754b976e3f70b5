"""The parts of the `weft` module that are written in Python. Their text is compiled into the library, which runs this
file and calls `import_all`."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def import_all(sources: dict[str, str]) -> None:
    """Imports the package's modules from `sources`, which has the text of each by its full name."""

    class Importer:
        def find_spec(self: Any, name: str, *_: object) -> ModuleSpec | None:
            return ModuleSpec(name, self) if name in sources else None

        def create_module(self, spec: ModuleSpec) -> None: ...

        def exec_module(self, module: ModuleType) -> None:
            file = f"<weft>/{module.__name__.partition('.')[2]}.py"
            exec(compile(sources[module.__name__], file, "exec"), vars(module))

    sys.meta_path.insert(0, importer := Importer())
    for name in sources:
        __import__(name)
    sys.meta_path.remove(importer)
