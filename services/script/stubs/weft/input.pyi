"""Actions and devices. Player 0 and pad 0 are any."""

from . import Handle, Vec2

def pressed(action: str, player: int = 0) -> bool: ...
def just_pressed(action: str, player: int = 0) -> bool: ...
def just_released(action: str, player: int = 0) -> bool: ...
def value(action: str, player: int = 0) -> Vec2:
    """An action's vector, or its magnitude in x."""

def prompt(action: str, player: int = 0) -> str:
    """The label of an action's first binding, such as `Space`."""

def is_down(control: str, pad: int = 0) -> bool: ...
def axis(control: str, pad: int = 0) -> float: ...
def pointer() -> Vec2:
    """In view units, which `weft.camera.to_world` takes."""

def typed() -> str: ...
def activate(urn: str, *, player: int = 0, priority: int | None = None) -> Handle:
    """Activates an action map from the next step on."""

def assign(player: int, device: int) -> None:
    """Gives a player a pad, or with 0 the keyboard and mouse."""

def allow_joining(players: int) -> None: ...
