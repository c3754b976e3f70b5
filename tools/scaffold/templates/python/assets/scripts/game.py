"""The duck races the fish to the bread. Save this file while the game runs to see the change."""

import random

import weft
from weft.math import clamp

# How far the open water reaches from the middle.
REACH = weft.Vec2(530, 250)


class Paddle(weft.Behavior):
    """A behaviour belongs to each entity whose model names it. This one swims where the player steers."""

    def on_step(self, seconds: float) -> None:
        duck = self.entity
        wanted = weft.input.value("SWIM") * duck.TopSpeed
        duck.Velocity += (wanted - duck.Velocity) * min(5 * seconds, 1)
        if duck.Velocity.length > 1:
            # The picture faces up, which is 90 degrees.
            duck.angle = duck.Velocity.angle - 90
        duck.Position = (clamp(duck.Position.x, -REACH.x, REACH.x), clamp(duck.Position.y, -REACH.y, REACH.y))

    @weft.action("QUIT")
    def quit(self, action: weft.Action) -> None:
        weft.quit()


class Feed(weft.Behavior):
    """The bread gives a point to whoever reaches it, and turns up somewhere else."""

    def on_contact(self, contact: weft.Contact) -> None:
        bread, eater = self.entity, contact.other
        if eater and eater.is_a("Eater"):
            # The score is a property, so it is saved with the world.
            eater.Board.Score += 1
            eater.Board.Text = str(eater.Board.Score)
            eater.send("Ate")
            weft.spawn("Ripple", Position=bread.Position)
            bread.teleport((random.uniform(-0.85, 0.85) * REACH.x, random.uniform(-0.8, 0.8) * REACH.y))
            weft.spawn("Ripple", Position=bread.Position)


class Spread(weft.Behavior):
    """Grows, fades and goes."""

    def on_create(self) -> weft.Routine:
        steps = weft.seconds(0.8)
        for step in range(steps):
            self.entity.Scale += 1 / steps
            self.entity.Tint = (1, 1, 1, 0.8 * (1 - step / steps))
            # This waits for one step, and `yield 30` would wait for thirty.
            yield
        self.entity.destroy()
