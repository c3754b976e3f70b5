"""Checks that only framework/platform calls the system, and that no module reaches into another's folders.

usage: layers.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from units import INCLUDE, LAYERS, ROOT

PLATFORM = "framework/platform/"
WINDOW_SYSTEM = "services/window/src/x11.cpp"
EXPORT_SYSTEM = "tools/export/src/linux_bundle.cpp"

STANDARD = re.compile(r"(?!(filesystem|fstream|csignal)$)[a-z_]+")
OWN = re.compile(r"weft/.+|k\w+\.inc")
# A header that is not listed counts as the system's.
PORTABLE = re.compile(
    r"(CLI|SFML|boost/endian|fmt|freetype|glm|hwy|libexif|nlohmann|ogg|oneapi/tbb|pybind11|webp|xkbcommon)/.+|"
    r"boost/nowide/utf/.+|"
    r"(GL/gl|GL/glext|SDL|gif_lib|imgui\w*|ini|jerror|jpeglib|mpg123|png|sndfile|"
    r"stb_image|tinyxml2|xxh\w+|zip|zlib|zstd\w*)\.h")
# The standard headers declare these, so no include gives them away.
SYSTEM_CALL = re.compile(
    r"(?<![\w.>])(std)?(::)?(fopen|freopen|getenv|mkdtemp|mkstemps?|popen|realpath|setenv|tmpfile)\(")
ASSUMPTION = re.compile(r"""[\w"]\.so\b|XDG_|"/(dev|proc|tmp|usr|var)\b|\bstarts_with\(['"]/['"]\)|_WIN32|__linux__""")
# These are not about this machine's files: a name in a zip, and the macro that a game's own plugin expands.
EXEMPT = {"services/assets/src/pack_files.cpp": "starts_with('/')",
          "framework/host/include/weft/host/plugin.hpp": "_WIN32"}


def faults_in_source(root: Path, name: str, line: str) -> Iterator[str]:
    module = root.joinpath(*Path(name).parts[:2])
    header = next(iter(INCLUDE.findall(line)), None)
    is_portable = not name.startswith(PLATFORM)
    if header is None:
        code = re.sub(r"(^|\s)//.*", "", line)
        if is_portable and SYSTEM_CALL.search(code):
            yield "only the platform module calls the system"
        found = ASSUMPTION.search(code)
        if is_portable and found and name != EXPORT_SYSTEM and EXEMPT.get(name) != found[0]:
            yield f"{found[0]} assumes one system; ask the platform module"
    elif '"' in line:
        if not ((root / name).parent / header).resolve().is_relative_to(module):
            yield f"{header} is another module's; include its public header"
    elif module / "include" in (root / name).parents:
        if not (STANDARD.fullmatch(header) or header.startswith(("weft/", "glm/"))):
            yield f"a public header must not include {header}"
    elif is_portable and not any(kind.fullmatch(header) for kind in (STANDARD, OWN, PORTABLE)):
        if name != WINDOW_SYSTEM or not header.startswith(("X11/", "GL/")):
            yield f"only the platform module may include {header}"


def faults(root: Path) -> Iterator[str]:
    for path in sorted(path for layer in LAYERS for path in (root / layer).rglob("*")):
        name = path.relative_to(root).as_posix()
        if "templates" in Path(name).parts or not (path.suffix in (".cpp", ".hpp") or path.name == "CMakeLists.txt"):
            continue
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if path.suffix != ".txt":
                yield from (f"{name}:{number}: error: {fault}" for fault in faults_in_source(root, name, line))
            elif re.search(r"\.\./|PROJECT_SOURCE_DIR", line):
                yield f"{name}:{number}: error: a module reaches another only through its target"


if __name__ == "__main__":
    found = list(faults(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT))
    print(*found, f"layers: {len(found)} faults", sep="\n")
    sys.exit(1 if found else 0)
