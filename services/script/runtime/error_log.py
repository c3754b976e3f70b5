"""Turns the exceptions of scripts into diagnostics."""

import traceback
from collections.abc import Callable

import weft

from . import native
from .signatures import shorten_call_error


class ErrorLog:
    def __init__(self, current_files: Callable[[], dict[str, str]], on_interrupt: Callable[[], None]) -> None:
        self._current_files = current_files
        self._on_interrupt = on_interrupt
        self.reported: set[tuple[object, ...]] = set()
        # No script is called after Ctrl-C has broken into one, since the next could loop as well.
        self.is_interrupted = False

    def report(self, error: BaseException, fallback: tuple[str, int], outcome: str) -> None:
        """Reports an exception at its innermost line in a script, unless one of its type came from there before."""
        shorten_call_error(error)
        frames, summary, whole = _describe(error)
        files = self._current_files()
        places = ((files[each.filename], each.lineno or 0) for each in reversed(frames) if each.filename in files)
        file, line = next(places, fallback)
        if isinstance(error, KeyboardInterrupt):
            weft.quit()
            self.is_interrupted = True
            self._on_interrupt()
        if isinstance(error, SystemExit):
            outcome += "; weft.quit() ends the game"
        if (file, line, type(error)) not in self.reported:
            self.reported.add((file, line, type(error)))
            native.report(file, line, summary, f"{outcome}\n{whole}" if frames else outcome, True)


def _describe(error: BaseException) -> tuple[list[traceback.FrameSummary], str, str]:
    """An exception's frames less the engine's own, its last line, and its traceback."""
    whole = traceback.TracebackException.from_exception(error)
    pending = [whole]
    for part in pending:
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith(("<weft>", "<frozen"))]
        pending += [cause for cause in (part.__cause__, part.__context__) if cause is not None]
    summary = next(line for line in whole.format_exception_only() if not line.startswith(" "))
    return list(whole.stack), summary.strip().partition("\n")[0], "".join(whole.format()).rstrip()
