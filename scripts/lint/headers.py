"""Checks that each public header compiles alone, and includes no library but the standard one and glm.

usage: headers.py BUILD    A header that has passed is skipped until it, or one that it includes, changes.
"""

import functools
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILER = [os.environ.get("CXX", "c++"), "-std=c++20"]
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)', re.MULTILINE)

# These are precompiled, the largest first. A header starts from one only if it includes that one anyway, so it sees
# nothing that it would not see alone.
BASES = ["weft/world/world.hpp", "weft/host/context.hpp", "weft/host/registry.hpp", "weft/core/value.hpp",
         "weft/core/state_visitor.hpp", "weft/core/diagnostics.hpp"]
# Precompiling one costs about as much as this many headers gain from it.
FEWEST_USERS = 4


class Headers:
    def __init__(self, build: Path) -> None:
        folders = [folder for top in (ROOT, build) for layer in ("framework", "services", "tools")
                   for folder in sorted(top.glob(f"{layer}/*/include"))]
        self.command = COMPILER + [f"-I{folder}" for folder in folders]
        self.texts = {str(path.relative_to(folder)): path.read_text()
                      for folder in folders for path in sorted(folder.rglob("*.hpp"))}
        self.stamps = build / "passed"
        self.compiler = subprocess.run(COMPILER + ["--version"], check=True, stdout=subprocess.PIPE).stdout

    @functools.cache
    def closure(self, name: str) -> set[str]:
        """The header, and those of Weft's that it includes at any depth."""
        found, waiting = {name}, [name]
        while waiting:
            fresh = {each for each in INCLUDE.findall(self.texts[waiting.pop()]) if each in self.texts} - found
            found |= fresh
            waiting += fresh
        return found

    def stamp(self, name: str) -> Path:
        content = repr([name, COMPILER, [(each, self.texts[each]) for each in sorted(self.closure(name))]])
        return self.stamps / hashlib.sha256(self.compiler + content.encode()).hexdigest()

    def base(self, name: str) -> str | None:
        return next((base for base in BASES if base != name and base in self.closure(name)), None)

    def precompile(self, base: str, folder: Path) -> list[str]:
        """Gives the options that use it. One that fails gives none, and its own check reports why."""
        source = folder / base.replace("/", "_")
        source.write_text(f"#include <{base}>\n")
        result = subprocess.run(self.command + ["-x", "c++-header", str(source), "-o", f"{source}.gch"],
                                check=False, capture_output=True)
        return ["-include", str(source)] if result.returncode == 0 else []

    def check(self, name: str, options: list[str]) -> bool:
        for other in INCLUDE.findall(self.texts[name]):
            if other not in self.texts and not re.fullmatch(r"glm/.+|[a-z_]+", other):
                print(f"{name}: error: a public header must not include {other}", flush=True)
                return False
        result = subprocess.run(self.command + options + ["-fsyntax-only", "-x", "c++", "-"],
                                input=f"#include <{name}>\n", check=False, capture_output=True, text=True)
        if result.returncode != 0:
            print(f"{name}: error: this header does not compile alone\n{result.stderr}", flush=True)
            return False
        self.stamps.mkdir(exist_ok=True)
        self.stamp(name).touch()
        return True


def main(build: Path) -> int:
    headers = Headers(build)
    due = {name: headers.base(name) for name in headers.texts if not headers.stamp(name).exists()}
    bases = [base for base in BASES if list(due.values()).count(base) >= FEWEST_USERS]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        options = dict(zip(bases, pool.map(lambda base: headers.precompile(base, Path(folder)), bases)))
        failures = list(pool.map(lambda name: headers.check(name, options.get(due[name] or "", [])), due)).count(False)
    print(f"headers: {len(headers.texts) - failures} of {len(headers.texts)} compile alone")
    return 1 if failures or not headers.texts else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
