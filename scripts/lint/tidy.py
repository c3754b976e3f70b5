"""Runs clang-tidy on each unit of a build, and skips those that have passed with the same content.

usage: tidy.py BUILD [TEXT...]    With TEXT, only the units whose path holds one of them.
"""

import hashlib
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from units import ROOT, Unit, units_of

# Earlier versions also walk the system's headers, which doubles the time.
TIDY = "clang-tidy-22"


def files_read_by(unit: Unit) -> list[Path]:
    """The unit's file, and all that it includes from outside the system's folders."""
    output = unit.command.index("-o")
    command = unit.command[:output] + unit.command[output + 2:] + ["-M"]
    rule = subprocess.run(command, cwd=unit.folder, check=True, stdout=subprocess.PIPE, text=True).stdout
    # -MM would leave out a file that a system header includes first, as Highway's does the kernels.
    paths = (Path(unit.folder, name).resolve() for name in shlex.split(rule.replace("\\\n", " "))[1:])
    return [path for path in paths if not path.is_relative_to("/usr") or path.is_relative_to(ROOT)]


def check(unit: Unit, build: Path) -> tuple[bool, list[Path]]:
    """Says whether a unit passes, and which files it covers."""
    sources = files_read_by(unit)
    digest = hashlib.sha256(" ".join([TIDY, *unit.command]).encode())
    for path in [ROOT / ".clang-tidy", *sources]:
        digest.update(path.read_bytes())
    stamp = build / "passed" / digest.hexdigest()
    if stamp.exists():
        return True, sources
    result = subprocess.run(
        [TIDY, "-p", str(build), "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
         f"--header-filter=^{re.escape(str(ROOT))}/(bench|framework|fuzz|samples|services|tests|tools)/",
         # The compiler reports its own warnings; the flags are g++'s.
         "--extra-arg=-w", unit.file],
        check=False, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False, sources
    stamp.parent.mkdir(exist_ok=True)
    stamp.touch()
    return True, sources


def main(build: Path, wanted: list[str]) -> int:
    units = [unit for unit in units_of(build) if not wanted or any(text in unit.file for text in wanted)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: check(unit, build), units))
    covered = {path for _, sources in results for path in sources}
    # mingw.py lints the sources for Windows.
    tracked = subprocess.run(["git", "ls-files", "*.cpp", "*.hpp", ":!framework/platform/src/windows"], cwd=ROOT,
                             check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    missed = [] if wanted else [name for name in tracked if ROOT / name not in covered]
    for name in missed:
        print(f"{name}: error: no target builds this file, so it cannot be linted")
    failures = sum(not passed for passed, _ in results)
    print(f"clang-tidy: {len(units) - failures} of {len(units)} units pass")
    return 1 if failures or missed or not units else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
