"""Writes Tiled's tilesets and maps."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from PIL import Image

from easel import Picture
from shapes import Point
from terrain import TILE

Property = bool | int | float | str
COLUMNS = 16


def child(parent: Element, tag: str, /, **attributes: Property) -> Element:
    texts = {key: f"{value:g}" if isinstance(value, float) else str(value) for key, value in attributes.items()}
    return SubElement(parent, tag, texts)


def add_properties(owner: Element, properties: dict[str, Property]) -> None:
    if properties:
        holder = child(owner, "properties")
        for name, value in sorted(properties.items()):
            kind = {} if isinstance(value, str) else {"type": type(value).__name__}
            child(holder, "property", name=name, **kind, value=str(value).lower() if isinstance(value, bool) else value)


def document(tag: str, **attributes: Property) -> Element:
    return child(Element("file"), tag, version="1.8", **attributes)


def save(root: Element, file: Path) -> None:
    ElementTree.indent(root, " ")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n')


def rows_image(rows: Sequence[Sequence[Picture]]) -> Picture:
    image = Image.new("RGBA", (COLUMNS * TILE, len(rows) * TILE))
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            image.paste(tile, (x * TILE, y * TILE))
    return image


def grid_tileset(name: str, image: Picture) -> Element:
    root = document("tileset", name=name, tilewidth=TILE, tileheight=TILE, tilecount=image.height // TILE * COLUMNS,
                    columns=COLUMNS)
    child(root, "image", source=f"../images/{name}.png", width=image.width, height=image.height)
    return root


def collection_tileset(name: str, pictures: dict[str, Picture], solids: dict[str, Point]) -> Element:
    """A solid is the size of a circle or, where its sides differ, of a box, about the picture's centre."""
    root = document("tileset", name=name, tilewidth=max(each.width for each in pictures.values()),
                    tileheight=max(each.height for each in pictures.values()), tilecount=len(pictures), columns=0)
    child(root, "grid", orientation="orthogonal", width=1, height=1)
    for number, (stem, picture) in enumerate(pictures.items()):
        tile = child(root, "tile", id=number)
        child(tile, "image", width=picture.width, height=picture.height, source=f"../images/{stem}.png")
        if stem in solids:
            width, height = solids[stem]
            solid = child(child(tile, "objectgroup", draworder="index"), "object", id=1, x=(picture.width - width) / 2,
                          y=(picture.height - height) / 2, width=width, height=height)
            if width == height:
                child(solid, "ellipse")
    return root


def add_tile(tileset: Element, number: int, solids: Sequence[Sequence[Point]] = (), frames: Iterable[int] = ()) -> None:
    tile = child(tileset, "tile", id=number)
    if solids:
        shapes = child(tile, "objectgroup", draworder="index")
        for index, corners in enumerate(solids):
            child(child(shapes, "object", id=index + 1, x=0, y=0), "polygon",
                  points=" ".join(f"{x:g},{y:g}" for x, y in corners))
    if numbers := list(frames):
        animation = child(tile, "animation")
        for frame in numbers:
            child(animation, "frame", tileid=frame, duration=260)


def add_brush(brushes: Element, name: str, first: int, is_by_corners: bool) -> None:
    """Lets Tiled's terrain brush paint with the 16 tiles from `first` on."""
    brush = child(brushes, "wangset", name=name, type="corner" if is_by_corners else "edge", tile=first + 15)
    child(brush, "wangcolor", name=name, color="#ff8800", tile=-1, probability=1)
    for mask in range(1, 16):
        # Tiled lists the top edge, the top right corner, and so on clockwise.
        sides = [(0, mask >> (side + 1) % 4 & 1) if is_by_corners else (mask >> side & 1, 0) for side in range(4)]
        child(brush, "wangtile", tileid=first + mask, wangid=",".join(f"{edge},{corner}" for edge, corner in sides))
