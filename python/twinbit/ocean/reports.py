"""What an ocean tells of its waves and its ships."""

from collections.abc import Sequence
from dataclasses import dataclass

from twinbit._records import Vector


@dataclass(frozen=True)
class SeaSummary:
    significant_height: float
    """4 times the standard deviation of the height."""
    peak_period: float
    pinch: float
    """The sum of steepness x amplitude x wavenumber. Past 1, the surface would loop."""
    steepness_factor: float
    """What the spectra's steepness was multiplied by, to keep that sum at 0.9."""


@dataclass(frozen=True)
class ShipSummary:
    """A ship as it floats level in calm water."""

    name: str
    size: Vector
    """The length, height and beam of the hull's box."""
    draft: float
    displacement: float
    """In m^3."""
    mass: float
    metacentric_height: float
    center_of_mass: Vector
    gyration: Vector
    warnings: Sequence[str]


@dataclass(frozen=True)
class ShipState:
    """Of the centre of mass, in the world's axes.

    The attitude is yaw (as a direction), then pitch (bow up), then roll (starboard down), in
    degrees. The angular velocity is in radians a second.
    """

    position: Vector = (0.0, 0.0, 0.0)
    roll: float = 0.0
    pitch: float = 0.0
    yaw: float = 0.0
    velocity: Vector = (0.0, 0.0, 0.0)
    angular_velocity: Vector = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Load:
    """In newtons and newton metres, in the world's axes, about the centre of mass."""

    force: Vector
    torque: Vector


@dataclass(frozen=True)
class ShipForces:
    """All that acts on a ship but its weight and its added mass."""

    buoyancy: Load
    damping: Load
    drive: Load
    total: Load
