"""A sea of Gerstner waves, with ships, their wakes and foam, and touches of the water.

Metres, seconds and degrees. y is up, x east and z south. A direction is where something goes, from
+x towards +z. An `Ocean` never changes, and answers for any time. A `Simulation` of one is stepped,
and its ships take orders.
"""

from twinbit.ocean.ocean import Ocean
from twinbit.ocean.reports import Load, SeaSummary, ShipForces, ShipState, ShipSummary
from twinbit.ocean.ships import Fleet, Vessel
from twinbit.ocean.simulation import Simulation
from twinbit.ocean.spec import (
    Band,
    BuoyRecord,
    Foam,
    Ship,
    ShipModel,
    Spectrum,
    Touch,
    Water,
    Wave,
    read_buoy,
    ship_model,
)
from twinbit.ocean.surface import WaterSurface

__all__ = [
    "Band",
    "BuoyRecord",
    "Fleet",
    "Foam",
    "Load",
    "Ocean",
    "SeaSummary",
    "Ship",
    "ShipForces",
    "ShipModel",
    "ShipState",
    "ShipSummary",
    "Simulation",
    "Spectrum",
    "Touch",
    "Vessel",
    "Water",
    "WaterSurface",
    "Wave",
    "read_buoy",
    "ship_model",
]
