"""Builds a Tiled map from a few lines and places. Places count in tiles, and whole numbers are tiles' centres."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree import ElementTree

import tiled
import tilesets
from shapes import Point, Shape, box, covers, curve, line, union
from terrain import PATCH, TILE
from tiled import Property

_ASSETS = Path(__file__).resolve().parents[1] / "assets"
# The number of the first tile of each tileset.
_SEASON, _FARM, _PROPS = 1, 301, 501
_MARGIN = 2


class Farmland:
    """A field with a wall round it, and woods beyond that."""

    def __init__(self, width: int, height: int, season: str, woods: Sequence[str]) -> None:
        self._size, self._season, self._woods = (width, height), season, woods
        self._rng = random.Random(width)
        self._grounds: dict[int, list[Shape]] = {tilesets.DIRT: [], tilesets.STRAW: [], tilesets.WATER: []}
        self._barriers: dict[tuple[int, int], tuple[int, int]] = {}
        self._bridges: list[Shape] = []
        self._objects: dict[str, list[tuple[dict[str, Property], dict[str, Property]]]] = {
            "Low props": [], "Actors": [], "High props": []}
        images = [image.attrib for image in ElementTree.parse(_ASSETS / "tilesets/props.tsx").iter("image")]
        self._props = {Path(image["source"]).stem: (number, int(image["width"]), int(image["height"]))
                       for number, image in enumerate(images)}
        self.bounds = left, top, right, bottom = _MARGIN, _MARGIN, width - 1 - _MARGIN, height - 1 - _MARGIN
        self.wall((left, top), (right, top), (right, bottom), (left, bottom), (left, top))

    def _run(self, first: int, corners: Sequence[tuple[int, int]]) -> None:
        for (x, y), end in zip(corners, corners[1:]):
            while (x, y) != end:
                arm = (0 if end[1] < y else 2) if end[0] == x else (1 if end[0] > x else 3)
                after = (x + (0, 1, 0, -1)[arm], y + (-1, 0, 1, 0)[arm])
                for cell, bit in (((x, y), arm), (after, (arm + 2) % 4)):
                    kind, mask = self._barriers.get(cell, (first, 0))
                    self._barriers[cell] = kind, mask | 1 << bit
                x, y = after

    def wall(self, *corners: tuple[int, int]) -> None:
        self._run(tilesets.WALL, corners)

    def fence(self, *corners: tuple[int, int]) -> None:
        self._run(tilesets.FENCE, corners)

    def track(self, *points: Point) -> None:
        self._grounds[tilesets.DIRT].append(curve(points).buffer(1.05))

    def water(self, shape: Shape) -> None:
        self._grounds[tilesets.WATER].append(shape)

    def bridge(self, x: float, y: float) -> None:
        self._bridges.append(box(x - 3, y - 2, x + 3, y + 2))
        self.props("bridge", (x, y), layer="Low props")

    def props(self, name: str, *places: Point, layer: str = "High props", scale: float = 1) -> None:
        number, width, height = self._props[name]
        width, height = round(width * scale), round(height * scale)
        for x, y in places:
            kind: dict[str, Property] = {"type": "Lantern"} if name == "lantern" else {}
            self._objects[layer].append(({**kind, "gid": _PROPS + number, "x": round((x + 0.5) * TILE - width / 2),
                                          "y": round((y + 0.5) * TILE + height / 2), "width": width, "height": height},
                                         {}))

    def area(self, model: str, left: float, top: float, right: float, bottom: float, name: str = "", /,
             **properties: Property) -> None:
        """An entity that covers a box. One that has no extent is a point."""
        self._objects["Actors"].append(({
            "name": name or model, "type": model, "x": (left + 0.5) * TILE, "y": (top + 0.5) * TILE,
            **({"width": (right - left) * TILE, "height": (bottom - top) * TILE} if right > left else {})}, properties))

    def point(self, model: str, x: float, y: float, name: str = "", /, **properties: Property) -> None:
        self.area(model, x, y, x, y, name, **properties)

    def gate(self, name: str, start: Point, end: Point) -> None:
        across = (0.2, 0) if start[0] == end[0] else (0, 0.2)
        self.area("Gate", start[0] - across[0], start[1] - across[1], end[0] + across[0], end[1] + across[1], name)

    def pen(self, left: int, top: int, right: int, bottom: int) -> None:
        self._grounds[tilesets.STRAW].append(box(left, top, right, bottom))
        self.area("Pen", left, top, right, bottom)
        self.point("View", (left + right) / 2, (top + bottom) / 2)

    def den(self, name: str, x: float, y: float, delay: float, **properties: Property) -> None:
        self.props("den", (x, y), layer="Low props")
        self.point("Wolf", x, y, name, Delay=delay, **properties)

    def _plant_woods(self) -> None:
        width, height = self._size
        edge = line([(0.2, 0.2), (width - 1.2, 0.2), (width - 1.2, height - 1.2), (0.2, height - 1.2), (0.2, 0.2)])
        wet = union(self._grounds[tilesets.WATER]).buffer(0.8)
        spots = [edge.interpolate(1.9 * step) for step in range(int(edge.length / 1.9))]
        self._rng.shuffle(spots)
        for spot in spots:
            x, y = spot.x + self._rng.uniform(-0.4, 0.4), spot.y + self._rng.uniform(-0.4, 0.4)
            if not covers(wet, x, y):
                self.props(self._rng.choice(self._woods), (x, y), scale=self._rng.uniform(0.9, 1.15))

    def _tile_layers(self) -> dict[str, Callable[[int, int], int]]:
        shapes = {first: union(parts) for first, parts in self._grounds.items()}
        bridged, rng = union(self._bridges), self._rng

        def ground(first: int, x: int, y: int) -> int:
            corners = ((x - 0.5, y - 0.5), (x + 0.5, y - 0.5), (x + 0.5, y + 0.5), (x - 0.5, y + 0.5))
            mask = sum(covers(shapes[first], *corner) << bit for bit, corner in enumerate(corners))
            return _FARM + first + mask if mask else 0

        def bare(first: int, x: int, y: int) -> int:
            """Whole tiles are flipped by chance, so that no pattern shows."""
            tile = ground(first, x, y)
            return tile | rng.randrange(8) << 29 if tile == _FARM + first + 15 else tile

        def detail(x: int, y: int) -> int:
            if ground(tilesets.WATER, x, y) == _FARM + tilesets.WATER + 15:
                return _FARM + tilesets.RIPPLES + 4 * rng.randrange(4)
            is_bare = any(ground(first, x, y) for first in shapes)
            return _SEASON + tilesets.DETAILS + rng.randrange(16) if not is_bare and rng.random() < 0.17 else 0

        def barrier(x: int, y: int) -> int:
            first, mask = self._barriers.get((x, y), (0, 0))
            return _FARM + first + mask + (16 * rng.randrange(3) if first == tilesets.WALL else 0) if mask else 0

        return {"Grass": lambda x, y: _SEASON + y % PATCH * PATCH + x % PATCH,
                "Tracks": lambda x, y: bare(tilesets.DIRT, x, y),
                "Straw": lambda x, y: bare(tilesets.STRAW, x, y),
                "Water": lambda x, y: 0 if covers(bridged, x, y) else ground(tilesets.WATER, x, y),
                "Bridged water": lambda x, y: ground(tilesets.WATER, x, y) if covers(bridged, x, y) else 0,
                "Details": detail, "Walls": barrier}

    def save(self, name: str) -> None:
        self._plant_woods()
        width, height = self._size
        root = tiled.document("map", orientation="orthogonal", renderorder="right-down", width=width, height=height,
                              tilewidth=TILE, tileheight=TILE, infinite=0)
        for first, tileset in ((_SEASON, self._season), (_FARM, "farm"), (_PROPS, "props")):
            tiled.child(root, "tileset", firstgid=first, source=f"../tilesets/{tileset}.tsx")
        layers = objects = 0
        for layers, (title, tile_at) in enumerate(self._tile_layers().items(), 1):
            layer = tiled.child(root, "layer", id=layers, name=title, width=width, height=height)
            tiled.add_properties(layer, {"Layer": layers - 20, **({"IsSolid": False} if "Bridged" in title else {})})
            rows = (",".join(str(tile_at(x, y)) for x in range(width)) for y in range(height))
            tiled.child(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
        for layers, (title, members) in enumerate(self._objects.items(), layers + 1):
            group = tiled.child(root, "objectgroup", id=layers, name=title, draworder="index")
            tiled.add_properties(group, {} if title == "Actors" else {"Layer": 5 if "High" in title else -10})
            for objects, (attributes, properties) in enumerate(members, objects + 1):
                member = tiled.child(group, "object", id=objects, **attributes)
                tiled.add_properties(member, properties)
                if "width" not in attributes:
                    tiled.child(member, "point")
        root.attrib.update(nextlayerid=str(layers + 1), nextobjectid=str(objects + 1))
        tiled.save(root, _ASSETS / f"levels/{name}.tmx")
