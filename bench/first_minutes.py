"""Times what a newcomer waits for, by watching the pixels of a virtual display.

usage: first_minutes.py WEFT [RUNS [LANGUAGE]]

From `weft new` until the pond is on the screen, with the commands that it prints; and from saving the game's code, with
any build straight after, until the screen shows the change. No compiler cache is used.
"""

import os
import resource
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

WIDTH, HEIGHT = 1280, 720
OPEN_WATER = (300, 200)


class Language(NamedTuple):
    name: str
    options: list[str]
    configure: list[str]
    build: list[str]
    source: str
    # What is replaced in the source, and with what, so that the water turns red.
    edit: tuple[str, str]


LANGUAGES = [
    Language("C++", [], ["cmake", "-B", "build"], ["cmake", "--build", "build"], "game.cpp",
             ('("TopSpeed")) {}',
              '("TopSpeed")) { world.set(world.find("Water"), "Tint", weft::ColorA{1, 0, 0, 1}); }')),
    Language("Python", ["--python"], [], [], "assets/scripts/game.py",
             ("duck = self.entity", 'duck = self.entity; weft.find("Water").Tint = (1, 0, 0)')),
]


class Wait(NamedTuple):
    seconds: float
    tool_seconds: float


@contextmanager
def running(command: list[str], folder: Path, pass_fds: tuple[int, ...] = ()) -> Iterator[None]:
    with subprocess.Popen(command, cwd=folder, pass_fds=pass_fds) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def display(folder: Path) -> Iterator[Callable[[], int]]:
    """Starts an X server, and gives a function that reads how blue the open water is."""
    reader, writer = os.pipe()
    with running(["Xvfb", "-displayfd", str(writer), "-nolisten", "tcp", "-fbdir", ".", "-screen", "0",
                  f"{WIDTH}x{HEIGHT}x24"], folder, (writer,)):
        os.close(writer)
        with open(reader) as number:
            os.environ["DISPLAY"] = ":" + number.readline().strip()
        # An XWD file: a header, a colour map, and then four bytes a pixel with blue first.
        with open(folder / "Xvfb_screen0", "rb", buffering=0) as screen:
            header = struct.unpack(">20I", screen.read(80))
            offset = header[0] + 12 * header[19] + 4 * (OPEN_WATER[1] * WIDTH + OPEN_WATER[0])
            yield lambda: os.pread(screen.fileno(), 1, offset)[0]


def now() -> Wait:
    """The clock, and the processor time of the commands that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Wait(time.monotonic(), usage.ru_utime + usage.ru_stime)


def wait_until(condition: Callable[[], bool], start: Wait) -> Wait:
    while not condition():
        if time.monotonic() - start.seconds > 300:
            sys.exit("error: the screen did not change")
        time.sleep(0.005)
    return Wait(*(end - begin for end, begin in zip(now(), start)))


def call(command: list[str], folder: Path) -> None:
    if command:
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def measure(language: Language) -> tuple[Wait, Wait]:
    with tempfile.TemporaryDirectory() as name, display(Path(name)) as blue:
        game = Path(name, "pond")
        start = now()
        call(["weft", "new", *language.options, "pond"], game.parent)
        call(language.configure, game)
        call(language.build, game)
        with running(["weft", "run", "--user", f"{name}/player"], game):
            to_window = wait_until(lambda: blue() > 100, start)
            source = game / language.source
            text = source.read_text()
            if language.edit[0] not in text:
                sys.exit(f"error: {language.source} no longer has {language.edit[0]}")
            start = now()
            source.write_text(text.replace(*language.edit))
            call(language.build, game)
            return to_window, wait_until(lambda: blue() < 20, start)


def main(weft: Path, runs: int, only: list[str]) -> None:
    os.environ["PATH"] = f"{weft.parent}:{os.environ['PATH']}"
    os.environ["CCACHE_DISABLE"] = "1"
    for language in (each for each in LANGUAGES if each.name in only or not only):
        results = [measure(language) for _ in range(runs)]
        for what, waits in zip(("from `weft new` to the window", "from a save to the change"), zip(*results)):
            seconds, tool_seconds = (statistics.median(part) for part in zip(*waits))
            print(f"{language.name}, {what}: {seconds:.2f} s, the median of {runs} "
                  f"({tool_seconds:.2f} s of processor time before the game takes over)", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 3, sys.argv[3:])
