"""Keeps `print` from failing when nobody can read it any more. A terminal that closes ends the game, and `on_quit` must
still reach the line that saves."""

import errno
import io
import sys
from typing import Any


class _BrokenPipeSafeFile(io.FileIO):
    """A terminal or a pipe, whose other end may go."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EIO, errno.EPIPE):
                raise
            return len(data)


def _ignore_broken_pipe(name: str) -> None:
    stream = getattr(sys, name)
    if stream is not None and (stream.isatty() or not stream.seekable()):
        raw = _BrokenPipeSafeFile(stream.fileno(), "w", closefd=False)
        setattr(sys, name, io.TextIOWrapper(raw, stream.encoding, stream.errors, write_through=True))


# A program that started Python itself keeps its streams.
if sys.flags.isolated:
    _ignore_broken_pipe("stdout")
    _ignore_broken_pipe("stderr")
