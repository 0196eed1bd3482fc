"""Water that is stepped, and takes orders on the way."""

from threading import RLock
from typing import TYPE_CHECKING, Any

import numpy as np

from twinbit import _native
from twinbit._records import count_of
from twinbit._types import Device
from twinbit.ocean.history import advance
from twinbit.ocean.ships import Fleet, Vessel
from twinbit.ocean.spec import Foam, Ship, Touch, named
from twinbit.ocean.surface import WaterSurface, with_time

if TYPE_CHECKING:
    from twinbit.ocean.ocean import Ocean


class LiveWater(WaterSurface):
    """What a `Simulation` and a `World` share. Threads that use one take turns.

    Queries are of the present, unless they give a time. Wakes and touches are whole only for times
    within the present step.
    """

    def __init__(self, simulation: _native.Simulation, ocean: "Ocean") -> None:
        self._simulation = simulation
        self._lock = RLock()
        self._waves = ocean
        self.ships = Fleet(simulation, self._lock)
        """By index or by name."""

    @property
    def time(self) -> float:
        """When the present step begins."""
        with self._lock:
            return self._simulation.time()

    def touch(self, touch: Touch) -> None:
        """Adds rings, which start at their own time or now, whichever is later."""
        with self._lock:
            self._simulation.touch(touch)

    def set_waves(self, ocean: "Ocean", *, fade: float = 0.0) -> None:
        """Takes the waves of `ocean`, over `fade` seconds. Its water must be the same."""
        with self._lock:
            if not isinstance(ocean, type(self._waves)):
                raise TypeError(f"set_waves takes a twinbit.Ocean, not {type(ocean).__name__}")
            waves = self._waves.fade(ocean, self.time, self.time + fade) if fade else ocean
            self._simulation.set_waves(waves._waves)
            self._waves = waves

    def _now(self) -> tuple[_native.Sea, float]:
        with self._lock:
            return self._simulation.sea(), self.time

    def _sea_at(self, time: float) -> _native.Sea:
        return self._now()[0]

    def _ask(self, is_underwater: bool, points: Any, time: Any, out: Any, device: Device) -> Any:
        sea, now = self._now()
        columns = 2 + is_underwater
        if time is None and np.shape(points)[-1:] == (columns,):
            time = now
        if time is not None:
            points = with_time(points, time, columns)
        return (sea.underwater if is_underwater else sea.probe)(points, out, device)


class Simulation(LiveWater):
    """An ocean that goes forwards from time 0. The same calls give the same bits on every machine.

    It pickles and copies with all its state.

    >>> simulation = twinbit.Ocean.load("examples/scenes/wake.toml").simulate()
    >>> simulation.ships["launch"].set_rudder(20)
    >>> simulation.advance_to(2)
    >>> simulation.ships["launch"].state.yaw > 0
    True
    >>> simulation.probe([(0, 0), (5, 1)]).shape
    (2, 7)
    """

    def __init__(self, ocean: "Ocean", *, foam: Foam | bool = False, device: Device = None) -> None:
        self._ocean = ocean
        self._foam = Foam() if foam is True else foam or None
        self._added: list[Ship] = []
        super().__init__(ocean._start(self._foam, device), ocean)

    def __repr__(self) -> str:
        return f"<Simulation at {self.time:g} s, with {count_of(len(self.ships), 'ship')}>"

    def __getstate__(self) -> tuple[Any, ...]:
        with self._lock:
            return self._ocean, self._foam, tuple(self._added), self._waves, self.save()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        ocean, foam, added, waves, saved = state
        Simulation.__init__(self, ocean, foam=foam, device="cpu")
        for ship in added:
            self.add_ship(ship)
        self.set_waves(waves)
        self.restore(saved)

    def step(self, count: int = 1) -> None:
        """Takes so many of the ocean's steps."""
        if count < 0:
            raise ValueError(f"count must be 0 or more, not {count}")
        with self._lock:
            for _ in range(count):
                self._simulation.step()

    def advance_to(self, time: float) -> None:
        """Takes steps until `time` is within the present one. It cannot go back."""
        with self._lock:
            advance(self._simulation, time, self._ocean.step)

    def add_ship(self, ship: Ship) -> Vessel:
        """Sets one more ship on the water, now."""
        with self._lock:
            (ship,) = named([ship], [each.name for each in self.ships])
            self._added.append(self._simulation.add_ship(ship))
            self.ships = Fleet(self._simulation, self._lock)
            return self.ships[-1]

    def move_to(self, device: Device) -> None:
        """Takes the foam to another device, where it goes on with the same bits."""
        with self._lock:
            self._simulation.move_to(device)

    def save(self) -> bytes:
        """All that steps, orders and touches have changed. It leaves out `set_waves`."""
        with self._lock:
            return self._simulation.save()

    def restore(self, saved: bytes | bytearray | memoryview) -> None:
        """Goes back, or on, to what `save` gave for the same ocean and ships."""
        with self._lock:
            self._simulation.restore(memoryview(saved).tobytes())
