"""Compiles the framework, the services and the tools for 64-bit Windows with MinGW, and lints the Windows sources.

usage: mingw.py BUILD PREFIX    BUILD is configured for this system, and PREFIX holds Python and libiconv for Windows.

It links nothing, since Debian has no Windows builds of Weft's libraries. Their headers are linked into a private
folder, so that no header of this system's C library can be found.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from layers import WINDOW_SYSTEM
from tidy import TIDY
from units import LAYERS, ROOT, Unit, units_of

COMPILER = "x86_64-w64-mingw32-g++-posix"
FLAGS = ["-std=c++20", "-ffp-contract=off"]
# Unoptimised templates pass the limit on an object's sections. Linked headers must seek others among the links.
CODE_FLAGS = ["-Wall", "-Wextra", "-Wconversion", "-Wno-missing-field-initializers", "-Werror", "-Wa,-mbig-obj",
              "-fno-canonical-system-headers"]
HEADERS = """CLI SDL2/* SFML boost fmt fmt123.h freetype2/* gif_lib.h glm hwy imgui/* ini.h jconfig.h jerror.h
             jmorecfg.h jpeglib.h libexif libpng16/* mpg123.h nlohmann ogg oneapi pybind11 sndfile.h stb/* tinyxml2.h
             uv uv.h webp xkbcommon xxh* zconf.h zip.h zipconf.h zlib.h zstd*""".split()


def link_headers(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for top in (Path("/usr/include"), Path("/usr/include", sysconfig.get_config_var("MULTIARCH"))):
        for header in (header for pattern in HEADERS for header in top.glob(pattern)):
            if not (folder / header.name).exists():
                (folder / header.name).symlink_to(header)
    # SDL's own is made for this system. Weft uses nothing that it decides.
    (folder / "SDL_config.h").unlink()
    (folder / "SDL_config.h").write_text('#include "SDL_platform.h"\n#include <stddef.h>\n#include <stdint.h>\n')


def windows_sources(unit: Unit) -> list[Path]:
    sources = [source for source in unit.sources() if source != ROOT / WINDOW_SYSTEM
               and source.is_relative_to(ROOT) and source.relative_to(ROOT).parts[0] in LAYERS]
    return [source.parent.with_name("windows") / source.name if source.parent.name == "posix" else source
            for source in sources]


def main(build: Path, prefix: Path) -> int:
    link_headers(build / "headers")

    def passes(unit: Unit) -> bool:
        sources = windows_sources(unit)
        options = FLAGS + [option for option in unit.options() if not re.match(r"-(I|isystem)/usr/", option)]
        options += [f"-isystem{each}" for each in (build / "headers", prefix / "include", prefix / "Library/include")]
        joined = build / "_".join(Path(unit.file).parts[-3:])
        joined.write_text("".join(f'#include "{source}"\n' for source in sources))
        commands = [[COMPILER, *options, *CODE_FLAGS, "-c", str(joined), "-o", f"{joined}.o"]]
        commands += [[TIDY, "--quiet", str(source), "--", "--target=x86_64-w64-mingw32", "-w", *options, *library]
                     for source in sources if source.parent.name == "windows"]
        return all([subprocess.run(command, check=False).returncode == 0 for command in commands])

    search = subprocess.run([COMPILER, "-xc++", "-E", "-v", "-"], input="", check=True, capture_output=True, text=True)
    library = [f"-isystem{folder}" for folder in re.findall(r"^ (\S+/c\+\+\S*)$", search.stderr, re.MULTILINE)]
    units = [unit for unit in units_of(build) if windows_sources(unit)]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failures = list(pool.map(passes, units)).count(False)
    count = sum(len(windows_sources(unit)) for unit in units)
    print(f"mingw: {len(units) - failures} of {len(units)} units compile, from {count} source files")
    return 1 if failures or not units else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()))
