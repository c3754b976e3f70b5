"""Paints shapes in the style that all of the farm shares. Needs python3-cairo, python3-pil and python3-shapely."""

from colors import Color, Ramp
from easel import Easel
from palette import INK, SHADE
from shapes import Shape, place


class Canvas(Easel):
    """An easel with the farm's outlines and light."""

    def solid(self, shape: Shape, ramp: Ramp, depth: float, outline: float, ink: Color = INK) -> None:
        """A rounded, outlined body lit from straight above, so that it looks right at any rotation."""
        if outline:
            self.stroke(shape, ink, 2 * outline)
        self.fill(shape, ramp.dark)
        with self.inside(shape):
            self.airbrush(shape.buffer(-depth * 0.55), ramp.base, depth * 0.4)
            self.airbrush(shape.buffer(-depth * 2), ramp.light, depth * 0.7, 0.75)

    def sunlit(self, shape: Shape, ramp: Ramp, depth: float, outline: float, ink: Color = INK) -> None:
        """An outlined body lit from the top left, for scenery that never rotates."""
        if outline:
            self.stroke(shape, ink, 2 * outline)
        self.fill(shape, ramp.base)
        self.fill(shape.difference(place(shape, -depth * 0.8, -depth)), ramp.dark, 0.8)
        self.fill(shape.difference(place(shape, depth * 0.6, depth * 0.75)), ramp.light, 0.85)

    def cast_shadow(self, shape: Shape, height: float, alpha: float = 0.36) -> None:
        """The shadow of scenery, falling away from the light of `sunlit`."""
        self.airbrush(place(shape, height * 0.8, height), SHADE, 1 + height * 0.13, alpha)
