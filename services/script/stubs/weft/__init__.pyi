"""The game that runs this script. Time is counted in steps, angles are degrees, and y is up."""

import enum
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar, final, overload

from . import assets as assets
from . import bus as bus
from . import camera as camera
from . import collision as collision
from . import config as config
from . import draw as draw
from . import input as input
from . import math as math
from . import navigation as navigation
from . import particles as particles
from . import sound as sound
from . import store as store
from . import tiles as tiles

_T = TypeVar("_T")
_Self = TypeVar("_Self")
_Behavior = TypeVar("_Behavior", bound=Behavior)
_Point: TypeAlias = Vec2 | Vec3 | tuple[float, float] | tuple[float, float, float]
_Tint: TypeAlias = tuple[float, float, float] | tuple[float, float, float, float] | str
_Value: TypeAlias = bool | float | Entity | _Point | _Tint | None
_Axes: TypeAlias = tuple[memoryview, memoryview, memoryview]

Routine: TypeAlias = Generator[Any, None, Any]
"""A function that waits: `yield` for one step, `yield 30` for thirty, `yield lambda: ...` until that is true."""
Out: TypeAlias = Annotated[_T, "Out"]
"""A port that a tree node writes."""
InOut: TypeAlias = Annotated[_T, "InOut"]
"""A port that a tree node reads and writes."""
PerAgent: TypeAlias = Annotated[_T, "PerAgent"]
"""An attribute of a crowd module of which an agent may have its own value."""

class Error(RuntimeError):
    """The engine refused something."""

class StaleEntityError(Error):
    """An entity was used after it was destroyed."""

class _Vector:
    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def xy(self) -> Vec2: ...
    @property
    def length(self) -> float: ...
    @property
    def angle(self) -> float:
        """From the x axis, in (-180, 180]."""
    def dot(self, other: _Point) -> float: ...
    def distance_to(self, other: _Point) -> float: ...
    def normalized(self: _Self) -> _Self:
        """With length 1; the null vector stays."""
    def limited(self: _Self, length: float) -> _Self:
        """Shortened, if it is longer than this."""
    def rotated(self: _Self, degrees: float) -> _Self: ...
    def replace(self: _Self, *, x: float | None = None, y: float | None = None, z: float | None = None) -> _Self: ...
    def __add__(self: _Self, other: _Point, /) -> _Self: ...
    def __radd__(self: _Self, other: _Point, /) -> _Self: ...
    def __sub__(self: _Self, other: _Point, /) -> _Self: ...
    def __rsub__(self: _Self, other: _Point, /) -> _Self: ...
    def __mul__(self: _Self, factor: float, /) -> _Self: ...
    def __rmul__(self: _Self, factor: float, /) -> _Self: ...
    def __truediv__(self: _Self, divisor: float, /) -> _Self: ...
    def __neg__(self: _Self) -> _Self: ...
    def __bool__(self) -> bool: ...
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> float: ...
    def __iter__(self) -> Iterator[float]: ...

@final
class Vec2(_Vector):
    """It cannot change. Beside a Vec3 it has a z of 0, and the result is a Vec3."""
    @overload
    def __init__(self, x: float = 0, y: float = 0) -> None: ...
    @overload
    def __init__(self, other: _Point, /) -> None: ...
    @staticmethod
    def polar(degrees: float, length: float = 1) -> Vec2: ...

@final
class Vec3(_Vector):
    """It cannot change."""
    @overload
    def __init__(self, x: float = 0, y: float = 0, z: float = 0) -> None: ...
    @overload
    def __init__(self, other: _Point, /) -> None: ...
    @property
    def z(self) -> float: ...

class Color(NamedTuple):
    r: float
    g: float
    b: float
    a: float = 1

@final
class Entity:
    """Its model's properties are its attributes: `entity.Position`. It is true while it is alive."""
    @property
    def name(self) -> str: ...
    @property
    def id(self) -> str:
        """32 hex digits, which saving keeps."""
    @property
    def model(self) -> str: ...
    @property
    def world(self) -> int: ...
    @property
    def properties(self) -> list[str]: ...
    @property
    def angle(self) -> float:
        """`Rotation.z`."""
    @angle.setter
    def angle(self, degrees: float) -> None: ...
    @property
    def world_position(self) -> Vec3:
        """Where it is, through all its parents."""
    @property
    def world_angle(self) -> float: ...
    @property
    def facing(self) -> Vec2:
        """The unit vector that a Mover faces."""
    @property
    def children(self) -> list[Entity]: ...
    @property
    def contacts(self) -> list[Contact]: ...
    @property
    def text_size(self) -> Vec2:
        """The extents of a Text's lines."""
    @property
    def running_nodes(self) -> list[str]:
        """Those of a Thinker's tree."""
    @property
    def agent_id(self) -> int | None:
        """An Agent's id in its group."""
    def destroy(self) -> None:
        """Takes effect at the end of the phase. It does nothing to an entity that has gone."""
    def is_a(self, model: str) -> bool: ...
    def send(self, event_name: str, /, *, after: int = 0, **values: _Value) -> None:
        """Sends an event to this entity's behaviours, now or after some steps in which no pause holds it."""
    def behavior(self, kind: type[_Behavior]) -> _Behavior | None:
        """Its object of this class. There is none until the end of the phase that spawned it."""
    def watch(self, property: str, handler: Callable[[Message], object]) -> Handle:
        """Calls a handler with `before` and `after`, at the end of each phase that changed a property."""
    def set_parent(self, parent: Entity | None) -> None:
        """Changes the parent, and leaves the entity where it is."""
    def move_by(self, offset: _Point) -> None:
        """Adds to `Position`, and loses nothing to rounding, however small the offset."""
    def turn_by(self, degrees: float) -> None:
        """Adds to `angle` in the same way, and keeps it within a half turn of 0."""
    def teleport(self, position: _Point) -> None:
        """A move that is neither swept for collisions nor drawn in between."""
    def turn_toward(self, point: _Point, rate: float = 1) -> None: ...
    def is_touching(self, other: Entity) -> bool: ...
    def play(self, clip: str) -> None:
        """Starts a Sprite's clip from its first frame."""
    def slice(self, name: str) -> Slice | None:
        """Where a slice of a Sprite's frame is; None if this frame lacks it."""
    @property
    def slices(self) -> list[Slice]: ...
    def add_to(self, set_name: str) -> None: ...
    def remove_from(self, set_name: str) -> None: ...
    def blackboard(self, key: str) -> Any:
        """An entry of a Thinker's root blackboard, or None."""
    def __getattr__(self, name: str) -> Any: ...
    def __setattr__(self, name: str, value: Any) -> None: ...
    def __getitem__(self, name: str, /) -> Any: ...
    def __setitem__(self, name: str, value: Any, /) -> None: ...
    def __bool__(self) -> bool: ...
    def __lt__(self, other: Entity, /) -> bool: ...

class Event:
    """Its values are attributes too."""
    name: str
    sender: Entity | None
    values: dict[str, Any]
    def __getattr__(self, key: str) -> Any: ...

class Message:
    """Its values are attributes too."""
    name: str
    values: dict[str, Any]
    def __getattr__(self, key: str) -> Any: ...

class Action:
    name: str
    phase: Literal["activate", "hold", "deactivate"]
    value: Vec2
    player: int

class Contact:
    """`other` is None for a static shape, and may have gone in an end. `normal` points toward it."""
    entity: Entity
    other: Entity | None
    other_name: str
    point: Vec2
    normal: Vec2
    depth: float
    begins: bool

class RayHit:
    """`entity` is None for a static shape."""
    entity: Entity | None
    name: str
    point: Vec2
    normal: Vec2
    fraction: float

class Slice:
    """`center` and `size` are those of the box around its `corners`. With no pivot, `pivot` is its centre."""
    name: str
    center: Vec2
    size: Vec2
    corners: list[Vec2]
    pivot: Vec2
    data: str

class Asset:
    name: str
    urn: str
    tags: list[str]
    id: str

class Agent:
    """A copy of one agent's values."""
    position: Vec3
    velocity: Vec3
    heading: Vec3
    mass: float
    radius: float
    max_speed: float
    entity: Entity | None

class TileInfo:
    tileset: str
    id: int
    class_name: str
    properties: dict[str, Any]
    is_solid: bool

class Path:
    """The start, each turn and the end. `cost` counts each stretch times the cost of its ground."""
    points: list[Vec2]
    length: float
    cost: float

class Handle:
    """A timer, a subscription or the like. It lasts until it is cancelled, or until whatever made it ends."""
    @property
    def is_active(self) -> bool: ...
    def cancel(self) -> None: ...

class Behavior:
    """A model names a subclass with `<behavior name="..."/>`. A handler that gives a Routine may wait."""
    entity: Entity
    def on_create(self) -> Routine | None: ...
    def on_step(self, seconds: float) -> None: ...
    def on_destroy(self) -> None: ...
    def on_quit(self) -> None:
        """Called when the run ends, as when the window is closed."""
    def on_contact(self, contact: Contact) -> Routine | None: ...
    def on_contact_end(self, contact: Contact) -> Routine | None: ...
    def on_action(self, action: Action) -> Routine | None: ...
    def on_event(self, event: Event) -> Routine | None: ...
    def on_reload(self) -> Routine | None: ...

def event(name: str) -> Callable[[_T], _T]:
    """Makes a method of a Behavior the handler of the events with this name."""

def action(name: str, phase: Literal["activate", "hold", "deactivate"] = "activate") -> Callable[[_T], _T]:
    """Makes a method of a Behavior the handler of one phase of an action."""

class Status(enum.Enum):
    SUCCESS = 0
    FAILURE = 1
    RUNNING = 2
    SKIPPED = 3

class _Node:
    entity: Entity
    def tick(self) -> Status | bool | Routine | None: ...
    def halt(self) -> None:
        """Called once if the node is interrupted while it runs."""

class _Parent(_Node):
    @property
    def child_count(self) -> int: ...
    def tick_child(self, index: int = 0) -> Status: ...
    def halt_child(self, index: int = 0) -> None: ...

class ActionNode(_Node):
    """A leaf that may run for many ticks. The annotated attributes of any node are its ports."""

class ConditionNode(_Node):
    """A leaf that answers at once."""

class DecoratorNode(_Parent):
    """A node with one child."""

class ControlNode(_Parent):
    """A node with one child or more."""

@final
class AgentGroup:
    """The agents of an AgentGroup entity. Its arrays are views, by index, that are live until agents change places."""
    def __init__(self, entity: Entity) -> None: ...
    @property
    def entity(self) -> Entity: ...
    @property
    def label(self) -> str:
        """What trajectories call it. No other group of the run has the same."""
    @property
    def ids(self) -> memoryview: ...
    @property
    def positions(self) -> _Axes: ...
    @property
    def velocities(self) -> _Axes: ...
    @property
    def headings(self) -> _Axes: ...
    @property
    def masses(self) -> memoryview: ...
    @property
    def radii(self) -> memoryview: ...
    @property
    def max_speeds(self) -> memoryview: ...
    def edit_positions(self) -> _Axes: ...
    def edit_velocities(self) -> _Axes:
        """The headings of agents that move will follow."""
    def edit_headings(self) -> _Axes:
        """Every velocity will turn to its heading and keep its speed."""
    def edit_tints(self) -> memoryview:
        """A row of red, green, blue and opacity for each agent."""
    def column(self, name: str, initial: float | None = None) -> memoryview:
        """A number of your own for each agent, which counts in the state hash. All that give an `initial` agree."""
    def spawn(self, count: int = 1) -> int:
        """Adds agents as `Count` does, and gives the id of the first."""
    def add(self, **values: float | _Point) -> int:
        """Adds an agent with any of the values that an Agent has. By default it has the group's radius and speed."""
    def remove(self, agent: int) -> None: ...
    def get(self, agent: int) -> Agent: ...
    def set(self, agent: int, **values: float | _Point) -> None: ...
    def index_of(self, agent: int) -> int | None: ...
    def within(self, point: _Point, distance: float) -> list[int]: ...
    def nearest(self, point: _Point, distance: float | None = None) -> int | None: ...
    def head_toward(self, point: _Point) -> None: ...
    def set_attribute(self, module: str, attribute: str, value: _Value, agent: int | None = None) -> None: ...
    def __len__(self) -> int: ...
    def __contains__(self, agent: int, /) -> bool: ...

class CrowdModule:
    """A `.steering` file names a subclass, and sets its annotated attributes."""
    entity: Entity
    group: AgentGroup
    def on_create(self) -> Routine | None: ...
    def on_agents_created(self, ids: list[int]) -> Routine | None: ...
    def on_agents_removed(self, ids: list[int]) -> Routine | None: ...
    def before_move(self, seconds: float) -> None: ...
    def after_move(self, seconds: float) -> None: ...
    def on_reload(self) -> Routine | None: ...
    def overrides(self, attribute: str) -> Mapping[int, Any]:
        """By index, the values that single agents have of a PerAgent attribute."""

def spawn(model: str, /, *, name: str = "", world: int | None = None, **properties: Any) -> Entity: ...
def find(name: str) -> Entity | None:
    """The oldest entity with this name."""

def find_by_id(id: str) -> Entity | None: ...
def entities(model: str | None = None) -> list[Entity]:
    """Every entity, or those that are of a model or mix it in, oldest first."""

def members(set_name: str) -> list[Entity]: ...
def load_world(urn: str) -> int:
    """Adds a world beside the others, and gives its number."""

def unload_world(world: int) -> None: ...
def switch_world(urn: str) -> int:
    """Loads a world in place of the main one, whose entities go at the end of the phase."""

def save_world(name: str) -> None:
    """Writes the main world's entities and properties to the player's store."""

def restore_world(name: str) -> int: ...
def step() -> int:
    """The number of the present step, from 0."""

def seconds(seconds: float) -> int:
    """The nearest number of steps."""

def after(steps: int, function: Callable[..., object], *arguments: object) -> Handle: ...
def every(steps: int, function: Callable[..., object], *arguments: object) -> Handle: ...
def start(routine: Routine) -> Handle:
    """Runs a generator to its first `yield` now, and on from each when its wait is over."""

def pause(paused: bool = True) -> None: ...
def is_paused() -> bool: ...
def quit(status: int = 0) -> None:
    """Ends the run after this step."""
