"""The ships of a running simulation."""

from collections.abc import Iterator, Sequence
from threading import RLock
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._records import Vector, index_of
from twinbit.ocean.reports import ShipForces, ShipState, ShipSummary


class Vessel:
    """One ship of a `Simulation` or a `World`: its present state, and its orders.

    Example:
        tug = simulation.ships["tug"]
        tug.set_speed(4)
        x, y, z = tug.state.position
    """

    def __init__(self, simulation: _native.Simulation, lock: RLock, index: int) -> None:
        self._native = simulation
        self._lock = lock
        self.index = index
        self.summary: ShipSummary = simulation.ship_summary(index)
        self.name = self.summary.name

    def __repr__(self) -> str:
        state = self.state
        x, _, z = state.position
        return f"<Vessel {self.name!r} at x={x:.1f}, z={z:.1f}, heading {state.yaw:.0f}>"

    @property
    def state(self) -> ShipState:
        """It may be set, which also moves a route on."""
        with self._lock:
            return self._native.state(self.index)

    @state.setter
    def state(self, state: ShipState) -> None:
        with self._lock:
            self._native.set_state(self.index, state)

    @property
    def matrix(self) -> NDArray[np.float64]:
        """(3, 4), from the coordinates of its mesh, or its built-in hull, to the world's."""
        with self._lock:
            return np.array(self._native.model_matrix(self.index)).reshape(3, 4)

    def forces(self, state: ShipState | None = None, time: float | None = None) -> ShipForces:
        """The forces on it, now or in another state, under its present orders. No ship moves."""
        with self._lock:
            time = self._native.time() if time is None else time
            return self._native.forces(self.index, state or self.state, time)

    def set_speed(self, speed: float) -> None:
        """Holds this speed through the water, on its route or its heading."""
        with self._lock:
            self._native.set_speed(self.index, speed)

    def set_direction(self, degrees: float) -> None:
        """Steers for this heading, from +x towards +z."""
        with self._lock:
            self._native.set_direction(self.index, degrees)

    def set_route(self, route: Sequence[Vector] | NDArray[Any]) -> None:
        """Passes these points of x and z in turn, and stops at the last."""
        with self._lock:
            self._native.set_route(self.index, route)

    def set_thrust(self, newtons: float) -> None:
        """Ends a held speed, and a heading or a route."""
        with self._lock:
            self._native.set_thrust(self.index, newtons)

    def set_rudder(self, degrees: float) -> None:
        """Up to 45; positive is to starboard. It ends a heading or a route."""
        with self._lock:
            self._native.set_rudder(self.index, degrees)

    def foam(self) -> tuple[NDArray[np.float32], Vector]:
        """A copy of its trail, from 0 to 1, with rows along z; and (x0, z0, x1, z1), where the
        middles of the first and the last texel lie."""
        with self._lock:
            return self._native.foam(self.index)

    def foam_at(self, positions: Any, *, origin: Vector = (0.0, 0.0), out: Any = None) -> Any:
        """Its trail's foam at rows of x, y and z, as `displace` takes them."""
        with self._lock:
            return _native.sample_foam(self._native, self.index, positions, origin, out)


class Fleet(Sequence[Vessel]):
    """Ships, by index or by name."""

    def __init__(self, simulation: _native.Simulation, lock: RLock) -> None:
        self._ships = [Vessel(simulation, lock, at) for at in range(simulation.ship_count())]
        self._names = [ship.name for ship in self._ships]

    def __repr__(self) -> str:
        return f"<Fleet of {self._names}>"

    def __len__(self) -> int:
        return len(self._ships)

    def __iter__(self) -> Iterator[Vessel]:
        return iter(self._ships)

    @overload
    def __getitem__(self, key: int | str) -> Vessel: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[Vessel]: ...
    def __getitem__(self, key: int | str | slice) -> Vessel | Sequence[Vessel]:
        if isinstance(key, slice):
            return self._ships[key]
        return self._ships[index_of(key, self._names, "ship", KeyError)]
