"""What an ocean is made of. docs/scenes.md has the meaning and the limits of each field."""

import os
import warnings
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from numbers import Real
from typing import Any, Literal

from twinbit import _native
from twinbit._files import checked_name
from twinbit._records import Record, Vector
from twinbit.mesh import Assembly, Mesh

Axis = Literal["x", "-x", "y", "-y", "z", "-z"]


@dataclass(frozen=True, repr=False, kw_only=True)
class Water(Record):
    gravity: float = 9.80665
    density: float = 1025.0
    depth: float | None = None
    """Deep, if None."""
    current: Vector = (0.0, 0.0)
    """Along x and z. It carries waves and ships along."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Wave(Record):
    """One Gerstner wave. Give its wavelength or its period."""

    amplitude: float = 1.0
    wavelength: float | None = None
    period: float | None = None
    direction: float = 0.0
    """Where it goes, in degrees from +x towards +z."""
    steepness: float = 1.0
    """How far the water moves sideways, over the amplitude. 0 is a sine wave."""
    phase: float = 0.0
    """In degrees. At 0, a crest is at the origin at time 0."""
    speed: float | None = None
    """In place of the physical one."""


@dataclass(frozen=True, repr=False)
class Band(Record):
    """One frequency of a measured spectrum, in Hz, with its density in m^2 / Hz."""

    frequency: float
    density: float
    direction: float | None = None
    r1: float | None = None
    """From 0, for all directions alike, to 1, for the mean direction alone."""


@dataclass(frozen=True, repr=False)
class BuoyRecord(Record):
    time: str
    """In UTC, as in "2020-06-02 02:50"."""
    bands: Sequence[Band]
    warnings: Sequence[str]


@dataclass(frozen=True, repr=False, kw_only=True)
class Spectrum(Record):
    """Waves that are drawn at random, with the same result on every machine.

    Give a significant height and a peak period, or a sea state, or a wind speed, or bands.

    Example:
        Spectrum(significant_height=3, peak_period=9, direction=40)
    """

    kind: Literal["jonswap", "pierson-moskowitz", "buoy"] | None = None
    """If None, a wind speed or bands decide it, and otherwise it is JONSWAP."""
    significant_height: float | None = None
    peak_period: float | None = None
    gamma: float = 3.3
    sea_state: int | None = None
    wind_speed: float | None = None
    bands: Sequence[Band] = ()
    direction: float = 0.0
    spread: float = 30.0
    """The directions' standard deviation, in degrees."""
    steepness: float = 1.0
    components: int = 256
    seed: int = 1

    def __post_init__(self) -> None:
        if self.kind is None:
            kind = "jonswap" if self.wind_speed is None else "pierson-moskowitz"
            object.__setattr__(self, "kind", "buoy" if len(self.bands) else kind)

    @classmethod
    def from_buoy(
        cls, path: str | os.PathLike[str], record: str | None = None, **fields: Any
    ) -> "Spectrum":
        """The spectrum that `read_buoy` finds. `fields` are others of this class."""
        found = read_buoy(path, record)
        for remark in found.warnings:
            warnings.warn(remark, RuntimeWarning, stacklevel=2)
        return cls(kind="buoy", bands=found.bands, **fields)


def read_buoy(path: str | os.PathLike[str], record: str | None = None) -> BuoyRecord:
    """The newest record of an NDBC spectral density file, or the one at "2020-06-02 02:50"."""
    return _native.read_buoy(checked_name(path), record)


@dataclass(frozen=True, repr=False)
class Touch(Record):
    """Rings that spread from a point, as from a stone."""

    x: float = 0.0
    z: float = 0.0
    _: KW_ONLY
    time: float = 0.0
    amplitude: float = 0.1
    wavelength: float = 2.0


@dataclass(frozen=True, repr=False)
class Ship(Record):
    """A ship, and its orders at time 0. Its own axes are x forward, y up and z to starboard.

    Example:
        Ship("barge", size=(20, 4, 8), draft=2, speed=3)
        Ship("ketch", hull=Mesh(positions, triangles), length=14, route=[(80, 0), (80, 60)])
    """

    name: str = ""
    _: KW_ONLY
    hull: Literal["box", "wigley"] | Mesh = "box"
    size: Vector | None = None
    """The length, height and beam of a box or a Wigley hull."""
    length: float | None = None
    """A mesh is scaled to it."""
    up: Axis = "y"
    forward: Axis | None = None
    mass: float | None = None
    """In kg. Give this or the draft; with neither, one is chosen."""
    draft: float | None = None
    center_of_mass: Vector | None = None
    gyration: Vector | None = None
    added_mass: float | Vector | None = None
    """One share, or one each for surge, sway, heave, roll, pitch and yaw."""
    damping: float | Vector | None = None
    """Shares of critical damping, in the same way."""
    position: Vector = (0.0, 0.0)
    direction: float | None = None
    speed: float | None = None
    route: Sequence[Vector] = ()
    thrust: float | None = None
    rudder: float | None = None
    method: Literal["hull", "points"] | None = None
    points: Sequence[Vector] = ()
    forecast: float | None = None
    """If given, the water is probed only once in so many seconds. 0.1 serves a game."""

    def __post_init__(self) -> None:
        if isinstance(self.hull, str) and self.hull not in ("box", "wigley"):
            raise ValueError(
                f'a hull is "box", "wigley" or a Mesh, not {self.hull!r}; read_mesh reads a file, '
                "and ship_model gives a built-in ship"
            )
        for name in ("added_mass", "damping"):
            if isinstance(share := getattr(self, name), Real):
                object.__setattr__(self, name, (share,) * 6)


@dataclass(frozen=True, repr=False, eq=False)
class ShipModel(Record):
    """A generated ship: a coarse hull that floats, and what is seen of it."""

    hull: Mesh
    look: Assembly
    draft: float
    center_of_mass: Vector

    def ship(self, name: str = "", **fields: Any) -> Ship:
        """A `Ship` of this hull. Its draft and centre of mass scale with a `length`."""
        along = self.hull.positions[:, 0]
        length = fields.get("length")
        scale = length / (float(along.max()) - float(along.min())) if length else 1.0
        if fields.get("mass") is None:
            fields.setdefault("draft", self.draft * scale)
        fields.setdefault("center_of_mass", tuple(x * scale for x in self.center_of_mass))
        return Ship(name, hull=self.hull, forward="x", **fields)


def ship_model(name: str, *, color: Vector | None = None) -> ShipModel:
    """The "container ship", "ferry", "launch", "tug" or "yacht".

    Example:
        Ocean(ships=ship_model("tug").ship(speed=4))
    """
    return _native.ship_model(name, color)


@dataclass(frozen=True, repr=False, kw_only=True)
class Foam(Record):
    """The trail of foam that each ship leaves, in a square texture about it."""

    texels: int = 256
    width: float | None = None
    """In metres. If None, 12 ship lengths."""
    half_life: float = 6.0
    spread: float | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class OceanSpec(Record):
    water: Water
    waves: Sequence[Wave]
    spectra: Sequence[Spectrum]
    ships: Sequence[Ship]
    touches: Sequence[Touch]
    step: float
    wakes: bool


def named(ships: Sequence[Ship], others: Sequence[str] = ()) -> list[Ship]:
    """As in a scene, ships with no name become "ship1", "ship2" and so on, and no two share one."""
    names, result = set(others), []
    for number, ship in enumerate(ships, len(others) + 1):
        if not isinstance(ship, Ship):
            raise TypeError(f"ships takes a twinbit.ocean.Ship, not {type(ship).__name__}")
        result.append(ship if ship.name else replace(ship, name=f"ship{number}"))
        if result[-1].name in names:
            raise ValueError(f"two ships have the name {result[-1].name!r}")
        names.add(result[-1].name)
    return result
