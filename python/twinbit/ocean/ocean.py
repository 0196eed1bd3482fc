"""An ocean as a function of place and time."""

import dataclasses
import functools
import math
import os
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._files import checked_name
from twinbit._records import count_of, listed
from twinbit._types import Device
from twinbit.ocean.history import History
from twinbit.ocean.reports import SeaSummary, ShipSummary
from twinbit.ocean.simulation import Simulation
from twinbit.ocean.spec import Foam, OceanSpec, Ship, Spectrum, Touch, Water, Wave, named
from twinbit.ocean.surface import WaterSurface, with_time

Fades = tuple[tuple["Ocean", float, float], ...]


class Ocean(WaterSurface):
    """Waves, touches, and ships under their first orders, at any time.

    It never changes, any thread may use it, and its pickle needs no file. Without ships every time
    is as quick to reach. Ships are simulated from time 0, and checkpoints spare most of that later.
    `step` is their time step; with `wakes`, they shed rings.

    >>> from twinbit.ocean import Ship, Spectrum
    >>> barge = Ship(size=(20, 4, 8), draft=2, speed=3)
    >>> twinbit.Ocean(spectra=Spectrum(sea_state=4), ships=barge)
    <Ocean: 256 waves, significant height 2.5 m, 1 ship>
    """

    def __init__(
        self,
        *,
        water: Water | None = None,
        waves: Wave | Sequence[Wave] = (),
        spectra: Spectrum | Sequence[Spectrum] = (),
        ships: Ship | Sequence[Ship] = (),
        touches: Touch | Sequence[Touch] = (),
        step: float = 1 / 60,
        wakes: bool = True,
    ) -> None:
        spec = OceanSpec(
            water=water or Water(),
            waves=listed(waves),
            spectra=listed(spectra),
            ships=named(listed(ships)),
            touches=listed(touches),
            step=step,
            wakes=wakes,
        )
        self._adopt(_native.OceanSpec(spec))
        for ship in self.ship_summaries:
            for remark in ship.warnings:
                warnings.warn(f"{ship.name}: {remark}", RuntimeWarning, stacklevel=2)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Ocean":
        """The ocean of a TOML scene, with its buoy records and hulls. See docs/scenes.md."""
        spec, remarks = _native.read_ocean(checked_name(path))
        for remark in remarks:
            warnings.warn(remark, RuntimeWarning, stacklevel=2)
        return cls._of(spec)

    @classmethod
    def _of(
        cls,
        spec: _native.OceanSpec | OceanSpec,
        fades: Fades = (),
        waves: _native.Sea | None = None,
    ) -> "Ocean":
        ocean = cls.__new__(cls)
        ocean._adopt(_native.OceanSpec(spec) if isinstance(spec, OceanSpec) else spec, fades, waves)
        return ocean

    def _adopt(
        self, spec: _native.OceanSpec, fades: Fades = (), waves: _native.Sea | None = None
    ) -> None:
        if waves is None:
            waves = spec.waves()
            for to, begin, end in fades:
                waves = waves.fade(to._waves, begin, end)
        self._native_spec = spec
        self._spec = spec.record()
        self._fades = fades
        self._waves: _native.Sea = waves
        self._unstirred = spec.with_touches(waves)
        self._start = functools.partial(_start, spec, waves if fades else None)
        self._history = History(self._start, self._spec.step)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._of, (self._spec, self._fades)

    def __copy__(self) -> "Ocean":
        return self

    def __deepcopy__(self, memo: object) -> "Ocean":
        return self

    def __repr__(self) -> str:
        facts = ["calm"]
        if waves := len(self.components):
            facts = [
                count_of(waves, "wave"),
                f"significant height {self.summary.significant_height:.3g} m",
            ]
        if self.ships:
            facts.append(count_of(len(self.ships), "ship"))
        if self.touches:
            facts.append(count_of(len(self.touches), "touch", "touches"))
        if self._fades:
            facts.append(f"faded in by {self._fades[-1][2]:g} s")
        return f"<Ocean: {', '.join(facts)}>"

    @property
    def water(self) -> Water:
        return self._spec.water

    @property
    def waves(self) -> Sequence[Wave]:
        """As they were given. `components` has the spectra's too."""
        return self._spec.waves

    @property
    def spectra(self) -> Sequence[Spectrum]:
        return self._spec.spectra

    @property
    def ships(self) -> Sequence[Ship]:
        return self._spec.ships

    @property
    def touches(self) -> Sequence[Touch]:
        return self._spec.touches

    @property
    def step(self) -> float:
        return self._spec.step

    @property
    def wakes(self) -> bool:
        return self._spec.wakes

    @property
    def components(self) -> tuple[Wave, ...]:
        """The written waves and then the drawn ones, each with its wavelength, period and speed."""
        return self._waves.waves()

    @property
    def summary(self) -> SeaSummary:
        return self._waves.summary()

    @property
    def ship_summaries(self) -> tuple[ShipSummary, ...]:
        """How each ship floats."""
        with self._history.borrow() as simulation:
            return tuple(map(simulation.ship_summary, range(len(self.ships))))

    def replace(self, **changes: Any) -> "Ocean":
        """An ocean with other arguments, as in `ocean.replace(ships=())`. Its fades stay."""
        fields = {
            field.name: getattr(self._spec, field.name) for field in dataclasses.fields(self._spec)
        }
        changed = type(self)(**fields | changes)
        return self._of(changed._native_spec, self._fades) if self._fades else changed

    def fade(self, to: "Ocean", begin: float, end: float) -> "Ocean":
        """An ocean whose waves, from `begin` on, turn smoothly from these into those of `to`.

        The ships and the touches are this one's. With ships, the water must be the same in both.
        """
        if not isinstance(to, Ocean):
            raise TypeError(f"to takes a twinbit.Ocean, not {type(to).__name__}")
        waves = self._waves.fade(to._waves, begin, end)
        return self._of(self._native_spec, (*self._fades, (to, begin, end)), waves)

    def simulate(self, *, foam: Foam | bool = False, device: Device = None) -> Simulation:
        """This ocean at time 0, to step. With `foam`, ships leave trails, which `device` keeps.

        That is one device: "auto" and splits give the CPU, and a `Placement`'s hooks are unused.
        """
        return Simulation(self, foam=foam, device=device)

    def motion(self, duration: float, *, step: float | None = None) -> NDArray[np.float64]:
        """(steps + 1, ships, 7): time, x, y, z, roll, pitch and yaw, as from `twinbit ocean float`.

        >>> twinbit.Ocean.load("examples/scenes/regatta.toml").motion(2, step=0.1).shape
        (21, 3, 7)
        """
        if not 0 <= duration <= 1e8:
            raise ValueError(f"duration must be from 0 to 1e8 seconds, not {duration}")
        ocean = (
            self
            if step is None
            else self._of(dataclasses.replace(self._spec, step=step), self._fades, self._waves)
        )
        simulation = ocean._start()
        # A step that was typed as 0.0333333 must not add one more to a minute.
        motion = np.empty((math.ceil(duration / ocean.step - 0.05) + 1, len(self.ships), 7))
        for index, rows in enumerate(motion if self.ships else ()):
            if index:
                simulation.step()
            rows[:, 0] = simulation.time()
            rows[:, 1:] = simulation.attitudes()
        motion[..., 0] = motion[..., 0].round(9)
        return motion

    def _now(self) -> tuple[_native.Sea, float]:
        return self._sea_at(0.0), 0.0

    def _sea_at(self, time: float) -> _native.Sea:
        return self._history.sea_at(time) if self._spec.ships and time >= 0 else self._unstirred

    def _ask(self, is_underwater: bool, points: Any, time: Any, out: Any, device: Device) -> Any:
        if time is not None:
            points = with_time(points, time, 2 + is_underwater)
        query = _native.Sea.underwater if is_underwater else _native.Sea.probe
        if not self._spec.ships:
            return query(self._unstirred, points, out, device)
        if isinstance(time, int | float):
            return query(self._sea_at(time), points, out, device)

        def in_order_of_time(rows: NDArray[np.float64]) -> NDArray[np.float32]:
            if not (is_sound := (abs(rows) <= 1e11).all(1)).all():
                row = is_sound.argmin()
                raise ValueError(
                    f"point {row} is {rows[row].tolist()}; numbers must be within ±1e11"
                )
            order = np.argsort(rows[:, -1], kind="stable")
            rows = rows[order]
            times = rows[:, -1].copy()
            found = np.empty((len(rows), 5 if is_underwater else 7), np.float32)
            early = int(np.searchsorted(times, 0.0))
            found[order[:early]] = query(self._unstirred, rows[:early], None, device)
            for sea, begin, end in self._history.stretches(times[early:]):
                part = slice(early + begin, early + end)
                found[order[part]] = query(sea, rows[part], None, device)
            return found

        return _native.by_way_of_host(is_underwater, points, out, in_order_of_time)


def _start(
    spec: _native.OceanSpec,
    faded: _native.Sea | None,
    foam: Foam | None = None,
    device: Device = "cpu",
) -> _native.Simulation:
    simulation = _native.Simulation(spec, foam, device)
    if faded is not None:
        simulation.set_waves(faded)
    return simulation
