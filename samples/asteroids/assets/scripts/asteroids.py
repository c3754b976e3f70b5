"""Asteroids: shoot the rocks, and keep clear of them. The numbers are in the models; save either while it runs."""

import random

import weft
from weft import Vec2

POINTS = {3: 20, 2: 50, 1: 100}


def any_direction(length: float) -> Vec2:
    return Vec2.polar(random.uniform(0, 360), length)


def show(label: str, text: object) -> None:
    if entity := weft.find(label):
        entity.Text = str(text)


def spawn_rock(position: Vec2, tier: int) -> None:
    weft.spawn("Rock", Position=position, Tier=tier, Scale=0.25 * 2 ** (tier - 1), Frame=random.randrange(4),
               Velocity=any_direction(random.uniform(60, 130) - 15 * tier), Spin=random.uniform(-70, 70) / tier)


def explode(entity: weft.Entity, scale: float, tint: tuple[float, float, float]) -> None:
    weft.spawn("Blast", Position=entity.Position, Scale=scale, Tint=tint)
    for debris in ("Shards", "Sparks"):
        weft.particles.burst_at(debris, entity.Position, scale=0.5 + scale / 2)
    weft.sound.play("urn:audio:boom", pitch=1.7 - 0.7 * scale, pitch_spread=0.1, position=entity.Position)
    weft.bus.post("Shake", strength=9 * scale)
    entity.destroy()


class Game(weft.Behavior):
    """Keeps the score and the lives, and sends the waves. Its entity is the camera."""

    def on_create(self) -> weft.Routine:
        saved = (weft.store.read_text("best.txt") or "").strip()
        self.best = int(saved) if saved.isdecimal() else 0
        self.score(0)
        weft.bus.subscribe("Scored", lambda message: self.score(message.points))
        weft.bus.subscribe("Shake", self.shake)
        weft.bus.subscribe("Wrecked", self.lose_life)
        weft.sound.play_music("urn:audio:drift", volume=0.7)
        self.ship = weft.spawn("Ship", name="Ship")
        self.add_lives(0)
        while self.entity.Lives > 0:
            yield from self.wave()

    def wave(self) -> weft.Routine:
        self.entity.Wave += 1
        show("Banner", f"WAVE {self.entity.Wave}")
        weft.sound.play("urn:audio:wave")
        count = 3 + self.entity.Wave
        for place in range(count):
            away = Vec2.polar((place + random.uniform(0, 0.7)) * 360 / count, random.uniform(300, 380))
            spawn_rock(away + (self.ship.Position if self.ship else (0, 0)), tier=3)
        yield weft.seconds(2)
        show("Banner", "")
        yield lambda: not weft.entities("Rock")
        show("Hint", "")
        yield weft.seconds(1.5)

    def score(self, points: int) -> None:
        game = self.entity
        if game.Lives > 0 and (game.Score + points) // game.PointsPerLife > game.Score // game.PointsPerLife:
            weft.sound.play("urn:audio:wave", pitch=2)
            self.add_lives(1)
        game.Score += points
        self.best = max(self.best, game.Score)
        show("Score", f"{game.Score:05}")
        show("Best", f"BEST {self.best:05}")

    def add_lives(self, count: int) -> None:
        self.entity.Lives += count
        for icon in weft.entities("Life"):
            icon.destroy()
        for place in range(self.entity.Lives):
            weft.spawn("Life", Position=(-44 - 40 * place, -44))

    def shake(self, message: weft.Message) -> weft.Routine:
        for left in range(12, -1, -1):
            self.entity.Position = any_direction(message.strength * left / 12)
            yield

    def lose_life(self, message: weft.Message) -> weft.Routine:
        self.add_lives(-1)
        yield weft.seconds(1.5)
        if self.entity.Lives > 0:
            self.ship = weft.spawn("Ship", name="Ship")
        else:
            weft.sound.stop_music()
            weft.sound.play("urn:audio:over")
            show("Ending", "GAME OVER")
            show("Hint", f"{weft.input.prompt('RESTART')} plays again")

    def on_quit(self) -> None:
        weft.store.write("best.txt", str(self.best))

    @weft.action("RESTART")
    def restart(self, action: weft.Action) -> None:
        if self.entity.Lives == 0:
            self.on_quit()
            weft.switch_world("urn:emergent-world:Belt")


class Pause(weft.Behavior):
    @weft.action("PAUSE")
    def toggle(self, action: weft.Action) -> None:
        self.entity.IsVisible = not weft.is_paused()
        weft.pause(self.entity.IsVisible)

    @weft.action("QUIT")
    def quit(self, action: weft.Action) -> None:
        weft.quit()


class Wraps(weft.Behavior):
    """What leaves the view comes back at the other side."""

    def on_step(self, seconds: float) -> None:
        x, y, _ = self.entity.Position
        margin = self.entity.ColliderSize.x * self.entity.Scale / 2
        right, top = weft.camera.view_size() / 2 + (margin, margin)
        if abs(x) > right or abs(y) > top:
            self.entity.teleport(((x + right) % (2 * right) - right, (y + top) % (2 * top) - top))


class Spins(weft.Behavior):
    def on_step(self, seconds: float) -> None:
        self.entity.angle += self.entity.Spin * seconds


class Fades(weft.Behavior):
    """Lasts for `Life` seconds, and fades in the last third of a second."""

    def on_step(self, seconds: float) -> None:
        self.entity.Life -= seconds
        self.entity.Tint = (*self.entity.Tint[:3], min(1, 3 * self.entity.Life))
        if self.entity.Life <= 0:
            self.entity.destroy()


class Ship(weft.Behavior):
    def on_create(self) -> weft.Routine:
        self.flame = weft.spawn("Flame", Parent=self.entity)
        self.shield = weft.spawn("Shield", Parent=self.entity)
        self.roar = weft.sound.play("urn:audio:engine", volume=0, loops=True, follows=self.entity)
        while True:
            yield lambda: weft.input.pressed("FIRE")
            yield from self.fire()

    def fire(self) -> weft.Routine:
        ship = self.entity
        weft.spawn("Bolt", Position=ship.Position + ship.facing * 26, Rotation=ship.Rotation, Velocity=ship.Velocity)
        weft.sound.play("urn:audio:shot", pitch_spread=0.06, position=ship.Position)
        yield weft.seconds(ship.ReloadTime)

    def on_step(self, seconds: float) -> None:
        ship = self.entity
        ship.angle += (weft.input.pressed("LEFT") - weft.input.pressed("RIGHT")) * ship.TurnSpeed * seconds
        self.flame.IsVisible = weft.input.pressed("THRUST")
        weft.sound.change(self.roar, volume=self.flame.IsVisible)
        push = ship.facing * ship.Thrust * self.flame.IsVisible - ship.Velocity * ship.Drag
        ship.Velocity += push * seconds
        if not self.shield and ship.contacts:
            weft.bus.post("Wrecked")
            explode(ship, 1.3, (0.6, 0.9, 1))


class Rock(weft.Behavior):
    is_whole = True

    def on_contact(self, contact: weft.Contact) -> None:
        rock = self.entity
        if contact.other and contact.other.is_a("Bolt") and self.is_whole:
            self.is_whole = False
            contact.other.destroy()
            weft.bus.post("Scored", points=POINTS[rock.Tier])
            for _ in range(2 if rock.Tier > 1 else 0):
                spawn_rock(rock.Position, rock.Tier - 1)
            explode(rock, 0.4 * rock.Tier, (1, 0.8, 0.55))
