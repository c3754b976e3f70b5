"""Checks that each source file and each public header compiles by itself, which a unity build does not show.

usage: alone.py BUILD    A file that has passed is skipped until it, or one that it includes, changes.
"""

import functools
import hashlib
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from units import INCLUDE, LAYERS, ROOT, units_of

# Unlike g++, clang keeps the templates that a precompiled header has instantiated, which halves the time.
COMPILER = ["clang++-22", "-std=c++20", "-w", "-fpch-instantiate-templates"]

# Headers that are worth precompiling. A file starts from the first of each list that it includes anyway, so it sees
# nothing that it would not see alone.
BASES = [["weft/standard/headless_game.hpp", "weft/world/world.hpp", "weft/host/context.hpp", "weft/host/registry.hpp",
          "weft/core/value.hpp", "weft/core/diagnostics.hpp"],
         ["gmock/gmock.h", "gtest/gtest.h", "pybind11/stl.h", "CLI/CLI.hpp"]]
# Precompiling costs about as much as this many files gain from it.
FEWEST_USERS = 5


@functools.cache
def text_of(path: Path) -> str:
    return path.read_text()


@functools.cache
def find(name: str, folders: tuple[Path, ...]) -> Path | None:
    return next((folder / name for folder in folders if (folder / name).is_file()), None)


@dataclass
class Check:
    file: Path
    options: list[str]

    @functools.cached_property
    def includes(self) -> tuple[set[Path], set[str]]:
        """The file with those of the project's that it includes at any depth, and every name that these include."""
        folders = tuple(Path(option[2:]) for option in self.options if option.startswith("-I"))
        files, names, waiting = {self.file}, set(), [self.file]
        while waiting:
            file = waiting.pop()
            for name in INCLUDE.findall(text_of(file)):
                names.add(name)
                found = find(name, (file.parent,)) or find(name, folders)
                if found and (found := Path(os.path.normpath(found))) not in files:
                    files.add(found)
                    waiting.append(found)
        return files, names

    def digest(self, compiler: bytes) -> str:
        content = repr([self.options, [(file, text_of(file)) for file in sorted(self.includes[0])]])
        return hashlib.sha256(compiler + content.encode()).hexdigest()

    def bases(self) -> tuple[str, ...]:
        firsts = (next((base for base in choices if base in self.includes[1]), None) for choices in BASES)
        return tuple(base for base in firsts if base)

    def passes(self, prefix: list[str]) -> bool:
        result = subprocess.run(COMPILER + self.options + prefix + ["-fsyntax-only", "-x", "c++", "-"], check=False,
                                input=f'#include "{self.file}"\n', capture_output=True, text=True)
        if result.returncode != 0:
            errors = [line for line in result.stderr.splitlines() if "error" in line][:5]
            print(f"{self.file}: error: this file does not compile alone", *errors, sep="\n", flush=True)
        return result.returncode == 0


def checks_of(build: Path) -> list[Check]:
    folders = [folder for top in (ROOT, build) for layer in LAYERS for folder in sorted(top.glob(f"{layer}/*/include"))]
    public = [f"-I{folder}" for folder in folders] + ["-DNDEBUG"]
    checks = {header: Check(header, public) for folder in folders for header in sorted(folder.rglob("*.hpp"))}
    for unit in units_of(build):
        for source in unit.sources():
            checks.setdefault(source, Check(source, unit.options()))
    return list(checks.values())


def precompile(bases: tuple[str, ...], users: list[Check], folder: Path) -> list[str]:
    """Gives the options that use the result. One that fails gives none, and its users' own checks report why."""
    if not bases or len(users) < FEWEST_USERS:
        return []
    source = folder / "+".join(bases).replace("/", "_")
    source.write_text("".join(f"#include <{base}>\n" for base in bases))
    options = [option for option in users[0].options
               if not option.startswith("-D") or all(option in user.options for user in users)]
    result = subprocess.run(COMPILER + options + ["-x", "c++-header", str(source), "-o", f"{source}.pch"], check=False,
                            capture_output=True)
    return ["-include-pch", f"{source}.pch"] if result.returncode == 0 else []


def main(build: Path) -> int:
    compiler = subprocess.run(COMPILER + ["--version"], check=True, stdout=subprocess.PIPE).stdout
    stamps = build / "passed"
    stamps.mkdir(exist_ok=True)
    checks = checks_of(build)
    due = defaultdict(list)
    for check in checks:
        if not (stamps / check.digest(compiler)).exists():
            due[check.bases()].append(check)

    def run(check: Check) -> bool:
        if passed := check.passes(prefixes[check.bases()]):
            (stamps / check.digest(compiler)).touch()
        return passed

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        prefixes = dict(zip(due, pool.map(lambda bases: precompile(bases, due[bases], Path(folder)), due)))
        failures = list(pool.map(run, (check for users in due.values() for check in users))).count(False)
    print(f"alone: {len(checks) - failures} of {len(checks)} files compile by themselves")
    return 1 if failures or not checks else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
