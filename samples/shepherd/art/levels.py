"""Lays out Shepherd's maps. They can be edited in Tiled afterwards, but running this again overwrites them.

    PYTHONPATH=scripts/art:samples/hello_world/art /usr/bin/python3 samples/shepherd/art/levels.py

Needs the packages of draw.py, and the tilesets that it writes.
"""

from farmland import Farmland
from shapes import curve, ellipse, line, union
from tiled import Property


def _finish(land: Farmland, name: str, weather: str, ambience: str, **rules: Property) -> None:
    left, top, right, bottom = land.bounds
    x, y = (left + right) / 2, (top + bottom) / 2
    land.point("Flock", x, y)
    land.point("Ambience", x, y, Sound=f"urn:audio:{ambience}")
    for model in weather.split():
        land.point(model, x, y)
    if rules:
        land.area("Level", left, top, right, bottom, "Level", **rules)
    land.save(name)


def _cottage(land: Farmland, x: float, y: float) -> None:
    land.props("cottage", (x, y))
    land.point("Smoke", x + 1.53, y - 0.62)


def title() -> None:
    land = Farmland(32, 20, "summer", ("oak", "beech", "apple", "oak"))
    land.track((-1, 13), (6, 12), (13, 14), (21, 11), (26, 7))
    land.water(ellipse(5.5, 5.5, 2.8, 1.8, -15))
    _cottage(land, 25.6, 4.8)
    land.props("apple", (26, 14.5))
    land.props("bush", (9.5, 3.4), (3.6, 15.6), (21.6, 3.5))
    land.props("hay", (27.6, 8.4))
    land.area("Pasture", 4, 8, 11, 15, "West", Count=60)
    land.area("Pasture", 19, 7, 26, 13, "East", Count=60)
    land.point("View", 15.5, 9.5)
    land.point("Pup", 15, 15)
    _finish(land, "title", "Clouds Pollen", "birds")


def meadow() -> None:
    land = Farmland(42, 24, "summer", ("oak", "beech", "apple", "oak"))
    land.wall((20, 2), (20, 7))
    land.wall((20, 12), (20, 21))
    land.gate("Gate", (20, 7), (20, 12))
    land.wall((2, 16), (7, 16))
    land.fence((39, 13), (31, 13), (31, 14))
    land.fence((31, 19), (31, 21))
    land.pen(31, 13, 39, 21)
    land.track((-1, 9), (7, 10.5), (14, 9), (20, 9.5), (25, 12), (28, 16), (32, 16.5))
    land.track((24, 11), (29, 9.5), (34, 8), (35, 6))
    land.water(ellipse(14.5, 18.3, 3.4, 1.7, -8))
    _cottage(land, 35.5, 5)
    land.props("apple", (26, 5), (29.5, 4.2), (23.5, 18))
    land.props("bush", (3.5, 3.6), (18.6, 3.5), (21.4, 3.6), (37.8, 11.6))
    land.props("hay", (35.6, 11.4), (37.6, 9.6))
    land.props("boulder", (10.2, 19.8))
    land.props("trough", (35, 20.1), layer="Low props")
    land.area("Pasture", 8, 5, 17, 14, Count=200)
    land.point("Dog", 4, 9.6, Rotation="0, 0, -90")
    land.den("Wolf", 4.4, 18.4, 5)
    _finish(land, "meadow", "Clouds Pollen", "birds", Title="Home Meadow", Goal=170, Seconds=150.0, Par=50.0,
            Hint="Sheep run from you. Get behind them, and drive them to the pen.")


def ford() -> None:
    land = Farmland(52, 30, "autumn", ("maple", "rowan", "beech", "maple", "fir"))
    land.water(union([curve([(21, -2), (22.5, 4), (25.5, 10), (26, 15)]), line([(26, 15), (26, 24)]),
                      curve([(26, 24), (25, 28), (23, 32)])]).buffer(1.7))
    land.bridge(26, 19.5)
    land.wall((2, 13), (10, 13))
    land.wall((15, 13), (18, 13), (18, 2))
    land.gate("Orchard gate", (10, 13), (15, 13))
    land.wall((33, 2), (33, 14), (38, 14))
    land.wall((43, 14), (49, 14))
    land.gate("Mill gate", (38, 14), (43, 14))
    land.wall((38, 27), (38, 23), (43, 23))
    land.fence((40, 2), (40, 4))
    land.fence((40, 9), (40, 10), (49, 10))
    land.pen(40, 2, 49, 10)
    land.track((12, 8), (12.5, 14), (16, 18.5), (22, 19.5), (26, 19.5), (31, 19.5), (38, 18.5), (40.5, 14), (37, 10),
               (37.5, 7), (41, 6.5))
    _cottage(land, 29.6, 5)
    land.props("rowan", (5, 4.6), (33.5, 24.5))
    land.props("maple", (21.2, 11), (46.5, 17.5))
    land.props("boulder", (19.6, 24.5), (29.4, 12), (8.5, 25.6))
    land.props("gorse", (3.5, 14.5), (31.6, 9), (22, 25.8), (47.6, 12))
    land.props("hay", (34.6, 3.6))
    land.props("trough", (45, 2.9), layer="Low props")
    land.area("Pasture", 7, 4, 16, 11, "Orchard", Count=110)
    land.area("Pasture", 8, 16, 18, 24, "Bank", Count=150)
    land.point("Dog", 4.5, 20, Rotation="0, 0, -90")
    land.point("Brook", 26, 18)
    land.den("Grey", 46.6, 24.2, 5)
    land.den("Ash", 4.4, 24.4, 16)
    _finish(land, "ford", "Clouds Leaves", "birds", Title="Miller's Ford", Goal=220, Seconds=210.0, Par=105.0,
            Hint="Two flocks, one bridge. You can leap walls and water; they cannot.",
            Dawn="1, 0.97, 0.9, 1", Dusk="0.95, 0.66, 0.56, 1")


def crag() -> None:
    land = Farmland(54, 32, "summer", ("fir", "fir", "fir", "oak"))
    land.wall((16, 2), (16, 19))
    land.wall((16, 24), (16, 29))
    land.gate("West gate", (16, 19), (16, 24))
    land.wall((16, 15), (29, 15))
    land.wall((34, 15), (38, 15))
    land.gate("Yard gate", (29, 15), (34, 15))
    land.wall((38, 2), (38, 20))
    land.wall((38, 25), (38, 29))
    land.gate("East gate", (38, 20), (38, 25))
    land.wall((2, 8), (7, 8))
    land.wall((46, 9), (51, 9))
    land.fence((26, 2), (26, 5))
    land.fence((26, 10), (26, 12), (16, 12))
    land.pen(16, 2, 26, 12)
    land.track((8, 17), (11, 21), (16, 21.5), (23, 20.5), (30, 19), (31.5, 15), (30.5, 10), (28, 7.6), (25, 7.5))
    land.track((46, 18), (43, 22), (38, 22.5), (33, 21), (31, 18))
    land.water(ellipse(26.5, 26, 4, 1.8))
    _cottage(land, 34.6, 4.8)
    land.props("fir", (12.6, 5), (41.4, 5.4), (4.4, 26.4), (49, 26.6))
    land.props("crag", (20, 17.2), (13.6, 12), (41, 13), (35.6, 27.2))
    land.props("boulder", (9, 27.4), (49.4, 12))
    land.props("gorse", (36.6, 13.6), (17.5, 13.5), (14.6, 27.7), (39.5, 27.7))
    land.props("hay", (36.4, 9))
    land.props("lantern", (16, 19), (16, 24), (29, 15), (34, 15), (38, 20), (38, 25), (26, 5), (26, 10), (16, 7),
               (21, 2))
    land.props("trough", (21, 11.1), layer="Low props")
    land.area("Pasture", 5, 14, 14, 24, "West", Count=140)
    land.area("Pasture", 22, 17, 32, 23, "Middle", Count=80)
    land.area("Pasture", 40, 15, 49, 25, "East", Count=140)
    land.point("Dog", 22, 24, Rotation="0, 0, -30")
    for name, x, y, delay in (("Grey", 4.6, 4.4, 3), ("Ash", 48.4, 4.4, 11), ("Fang", 19, 26, 20)):
        land.den(name, x, y, delay, StalkSpeed=195.0, Rest=9.0)
    _finish(land, "crag", "Fireflies", "crickets", Title="Wolf Crag", Goal=320, Seconds=240.0, Par=120.0,
            Hint="Three flocks, three wolves, and the moon is going down.", Music="urn:audio:nocturne",
            Dawn="0.8, 0.82, 1, 1", Dusk="0.56, 0.56, 0.9, 1", Gloom=0.6)


if __name__ == "__main__":
    for lay_out in (title, meadow, ford, crag):
        lay_out()
