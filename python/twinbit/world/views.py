"""Where a picture is taken from, in what light, and what is at a pixel."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from twinbit._records import Record, Vector


@dataclass(frozen=True, repr=False)
class Camera(Record):
    """It never rolls. If it looks straight down, north is at the top."""

    position: Vector
    target: Vector = (0.0, 0.0, 0.0)
    _: KW_ONLY
    field_of_view: float = 40.0
    """From the picture's bottom to its top, in degrees."""
    exposure: float = 0.0
    """In stops, over what suits the light."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Shot(Record):
    """A scene's [camera]. What it leaves open is chosen to show the scene."""

    position: Vector | None = None
    target: Vector | None = None
    follow: str | int | None = None
    """A ship. The position and the target are then offsets from it."""
    orbit: float = 0.0
    """The degrees a second at which it circles its target."""
    field_of_view: float = 40.0
    exposure: float = 0.0
    time: float = 0.0
    """When `twinbit.render` takes its picture."""


@dataclass(frozen=True, repr=False, kw_only=True)
class Sun(Record):
    bearing: float = 235.0
    """In degrees clockwise from north."""
    elevation: float = 25.0
    clouds: float = 0.4
    """From 0, for a clear sky, to 1."""
    visibility: float = 30_000.0
    """In metres."""


@dataclass(frozen=True, repr=False)
class ColorChoice(Record):
    mesh: str
    colors: Sequence[Vector]


@dataclass(frozen=True)
class Hit:
    """What is first seen at a pixel."""

    kind: Literal["water", "ship", "part"]
    position: Vector
    index: int | None
    """Of the ship, or of the assembly."""
    part: int | None
    name: str
