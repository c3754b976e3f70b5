"""The translation units of a configured build."""

import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The folders of what Weft installs.
LAYERS = ("framework", "services", "tools")
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)


@dataclass
class Unit:
    file: str
    folder: str
    command: list[str]

    def sources(self) -> list[Path]:
        """The source files that a unity build has joined, or else the unit's own."""
        path = Path(self.file)
        return [Path(name) for name in INCLUDE.findall(path.read_text())] if path.parent.name == "Unity" else [path]

    def options(self) -> list[str]:
        """The options that decide what the code means: its macros, and where its headers lie."""
        joined = re.sub(r"\0-isystem\0", "\0-isystem", "\0".join(self.command)).split("\0")
        return [option for option in joined if option.startswith(("-D", "-I", "-isystem"))]


def units_of(build: Path) -> list[Unit]:
    entries = json.loads((build / "compile_commands.json").read_text())
    return [Unit(entry["file"], entry["directory"], shlex.split(entry["command"])) for entry in entries]
