"""The questions that any water answers: an ocean's, a simulation's or a world's."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._adapters import as_numpy, is_of, require_no_rounding
from twinbit._records import Vector
from twinbit._types import Device


def _unlisted(points: Any) -> Any:
    """A list of plain numbers as an array, at a small part of the adapters' cost."""
    if type(points) not in (list, tuple):
        return points
    array = np.asarray(points)
    return array.astype(np.float64, copy=False) if array.dtype.kind in "fi" else points


def _as_arrays(*values: Any) -> tuple[Any, dict[str, Any], list[Any]]:
    """The library of the first tensor, or else NumPy; where to allocate; and its arrays."""
    for value in values:
        if is_of(value, "torch", "Tensor"):
            torch, place = sys.modules["torch"], {"device": value.device}
            given = (each if torch.is_tensor(each) else np.array(as_numpy(each)) for each in values)
            return torch, place, [torch.as_tensor(each, **place) for each in given]
        if is_of(value, "cupy", "ndarray"):
            cupy = sys.modules["cupy"]
            return cupy, {}, [cupy.asarray(each) for each in values]
    return np, {}, [as_numpy(each) for each in values]


def with_time(points: Any, time: Any, columns: int) -> Any:
    """Places, and times that are broadcast against them as one more column."""
    is_usual = (
        type(points) is np.ndarray and points.dtype.kind == "f" and type(time) in (float, int)
    )
    if is_usual and points.shape[-1:] == (columns,):
        rows = np.empty((*points.shape[:-1], columns + 1))
        rows[..., :columns] = points
        rows[..., columns] = time
        return rows
    library, place, (points, time) = _as_arrays(points, time)
    if points.shape == (0,):
        points = points.reshape(0, columns)
    if points.shape[-1:] != (columns,):
        raise ValueError(
            f"with a time, the points must be rows of {'x and z' if columns == 2 else 'x, y and z'}"
            f", but have the shape {tuple(points.shape)}"
        )
    if library is not np or "c" in (points.dtype.kind, time.dtype.kind):
        require_no_rounding(f"{points.dtype} and {time.dtype}", "float64")
    shape = tuple(points.shape[:-1])
    if time.ndim:
        shape = np.broadcast_shapes(shape, tuple(time.shape))
    rows = library.empty((*shape, columns + 1), dtype=library.float64, **place)
    rows[..., :columns] = points
    rows[..., columns] = time
    return rows


class WaterSurface(ABC):
    """Arrays may have any axes before the last. A tensor in gives a tensor out, on its device."""

    PROBE_COLUMNS = (
        "height",
        "normal_x",
        "normal_y",
        "normal_z",
        "velocity_x",
        "velocity_y",
        "velocity_z",
    )
    UNDERWATER_COLUMNS = ("depth", "pressure", "velocity_x", "velocity_y", "velocity_z")

    @abstractmethod
    def _now(self) -> tuple[_native.Sea, float]:
        """The water, and the time that is meant where none is given."""

    @abstractmethod
    def _sea_at(self, time: float) -> _native.Sea: ...

    @abstractmethod
    def _ask(
        self, is_underwater: bool, points: Any, time: Any, out: Any, device: Device
    ) -> Any: ...

    def probe(
        self, points: Any, time: Any = None, *, out: Any = None, device: Device = None
    ) -> Any:
        """The surface above each point, as float32 rows of `PROBE_COLUMNS`.

        The points are rows of x, z and time, in any order; or of x and z, with `time` as one number
        or an array that is broadcast against them. The bits are those of `twinbit ocean probe`.

        >>> ocean = twinbit.Ocean.load("examples/scenes/wave.toml")
        >>> ocean.probe([(0, 0, 0), (10, 0, 0)])[:, 0].round(3)
        array([ 1., -1.], dtype=float32)
        >>> ocean.probe((0, 0), time=np.arange(100) / 10).shape
        (100, 7)
        """
        return self._ask(False, _unlisted(points), time, out, device)

    def underwater(
        self, points: Any, time: Any = None, *, out: Any = None, device: Device = None
    ) -> Any:
        """As `probe`, for rows of x, y, z and time, and with rows of `UNDERWATER_COLUMNS`.

        The pressure is that over the air's, in metres of water. Above the surface, it and the depth
        are minus the height over it.
        """
        return self._ask(True, _unlisted(points), time, out, device)

    def displace(
        self,
        positions: Any,
        time: float | None = None,
        *,
        origin: Vector = (0.0, 0.0),
        out: Any = None,
        device: Device = None,
    ) -> Any:
        """Moves a mesh's vertices, given at rest as rows of x, y and z from `origin`'s x and z.

        A float32 row has the moved position, the unit normal, and foam from 0 to 1.
        """
        sea, time = self._moment(time)
        return sea.displace(positions, origin, time, out, device)

    def grid(
        self,
        area: Vector,
        size: Sequence[int] | None = None,
        time: float | None = None,
        *,
        out: Any = None,
        device: Device = None,
    ) -> Any:
        """The rectangle (x0, z0, x1, z1) of the surface, as float32 (height, width, 6).

        Each vertex has its position, less (x0, 0, z0), and its unit normal. `size` is (width,
        height): that of `out`, or else 512 by 512. The bits are those of `twinbit ocean grid`.

        >>> storm = twinbit.Ocean.load("examples/scenes/storm.toml")
        >>> storm.grid((0, 0, 99, 49), (100, 50), time=2.5).shape
        (50, 100, 6)
        """
        if size is None:
            size = out.shape[1::-1] if getattr(out, "ndim", 0) == 3 else (512, 512)
        sea, time = self._moment(time)
        return sea.grid(area, size, time, out, device)

    def bounds(self, area: Vector, time: float | None = None) -> NDArray[np.float64]:
        """(2, 3): the least and the greatest corner of a box around that rectangle's water.

        It holds at all times for waves and touches, and at `time` for wakes.
        """
        return np.array(self._moment(time)[0].bounds(area))

    def _moment(self, time: float | None) -> tuple[_native.Sea, float]:
        if time is None:
            return self._now()
        if isinstance(time, str):
            raise TypeError("time takes a number, not str")
        return self._sea_at(float(time)), float(time)
