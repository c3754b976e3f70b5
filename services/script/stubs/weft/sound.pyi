"""Effects and music, by URN. A call with a voice that has ended does nothing."""

from . import Entity, _Point

def play(
    urn: str,
    *,
    volume: float = 1,
    pitch: float = 1,
    pitch_spread: float = 0,
    position: _Point | None = None,
    follows: Entity | None = None,
    pan: float | None = None,
    loops: bool = False,
    fade_seconds: float = 0,
    priority: int = 0,
    group: str = "Effects",
) -> int:
    """Starts a sound, and gives its voice."""

def change(
    voice: int, *, volume: float | None = None, pitch: float | None = None, position: _Point | None = None
) -> None: ...
def stop(voice: int, fade_seconds: float = 0) -> None: ...
def stop_all(group: str = "", fade_seconds: float = 0) -> None: ...
def play_music(urn: str, *, volume: float = 1, fade_seconds: float = 1, loops: bool = True) -> None: ...
def stop_music(fade_seconds: float = 1) -> None: ...
