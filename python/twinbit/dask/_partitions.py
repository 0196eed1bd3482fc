"""Probes and poses, in which each row of the result depends on one row of the input."""

import sys
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.utils import parse_bytes

from twinbit._placement import Placement
from twinbit._types import Device
from twinbit.crowd.model import ClipChoice, Model, Output, RootMotion
from twinbit.dask._placement import for_tasks
from twinbit.dask._sources import Source, as_lazy, as_lazy_of_any_size
from twinbit.ocean import Ocean


def probe(ocean: Ocean, points: Source, time: Any = None, *, device: Device = None) -> Any:
    """`ocean.probe`, lazily, a chunk of points at a time.

    A Dask DataFrame has the columns x, z and, unless `time` is a number, time. It gives one with
    the same index, and the columns `ocean.PROBE_COLUMNS`.
    """
    return _ask("probe", ocean, points, time, for_tasks(device))


def underwater(ocean: Ocean, points: Source, time: Any = None, *, device: Device = None) -> Any:
    """`ocean.underwater`, as `probe`. A DataFrame has the column y too."""
    return _ask("underwater", ocean, points, time, for_tasks(device))


def pose(
    model: Model,
    clip: ClipChoice = None,
    times: Source = 0.0,
    *,
    output: Output = "joints",
    loop: bool = True,
    root_motion: RootMotion = "as-authored",
    skin: str | int | None = None,
    device: Device = None,
) -> da.Array:
    """`model.pose`, lazily, a chunk of times at a time.

    A pose is far larger than its time, so chunks are cut until their poses fit in Dask's
    `array.chunk-size`.
    """
    _require("pose", model, Model)
    times = as_lazy_of_any_size(times)
    options: dict[str, Any] = dict(output=output, loop=loop, root_motion=root_motion, skin=skin)
    row = model.pose(clip, np.zeros(1, times.dtype), device="cpu", **options)[0]
    most = max(parse_bytes(dask.config.get("array.chunk-size")) // max(row.nbytes, 1), 1)
    if np.prod(times.chunksize) > most:  # Never, if the sizes are unknown.
        limit = most * times.itemsize
        times = times.rechunk("auto", block_size_limit=limit)
    return times.map_blocks(
        _pose,
        _once(model),
        clip,
        options | {"device": for_tasks(device)},
        chunks=(*times.chunks, *((size,) for size in row.shape)),
        new_axis=list(range(times.ndim, times.ndim + row.ndim)),
        meta=np.empty((0,) * (times.ndim + row.ndim), row.dtype),
        token="twinbit-pose",
    )


def _pose(times: Any, model: Model, clip: ClipChoice, options: dict[str, Any]) -> Any:
    return model.pose(clip, times, **options)


def _require(operation: str, value: object, kind: type) -> None:
    if not isinstance(value, kind):
        raise TypeError(
            f"{operation}: the first argument is a twinbit.{kind.__name__}, "
            f"not {type(value).__name__}"
        )


def _once(value: Ocean | Model) -> Any:
    """One key of the graph, so that a worker rebuilds it once, and keeps its ships' checkpoints."""
    name = f"twinbit-{type(value).__name__.lower()}-{tokenize(value)}"
    return dask.delayed(value, name=name, traverse=False)


def _ask(question: str, ocean: Ocean, points: Source, time: Any, where: Placement) -> Any:
    _require(question, ocean, Ocean)
    frames = sys.modules.get("dask.dataframe")
    if frames is not None and isinstance(points, frames.DataFrame):
        return _ask_of_frame(question, ocean, points, time, where)

    points = as_lazy_of_any_size(points)
    if points.ndim == 0 or np.isnan(points.shape[-1]):
        raise ValueError(f"{question}: the points must be rows, but have the shape {points.shape}")
    # An empty question checks the rest.
    none = np.empty((0, points.shape[-1]), points.dtype)
    columns = _answer(none, None if time is None else 0.0, question, ocean, "cpu").shape[-1]
    axes = list(range(max(points.ndim - 1, np.ndim(time))))
    timing: tuple[Any, list[int] | None] = (time, None)
    shape = points.shape[:-1]
    if time is not None and not isinstance(time, int | float):
        times = as_lazy(question, time)
        if not np.isnan(shape).any():
            shape = np.broadcast_shapes(shape, times.shape)
        timing = (_ready_to_broadcast(times), axes[len(axes) - times.ndim :])
    if 0 in shape and not np.isnan(shape).any():  # Dask cannot align the chunks of nothing.
        return da.zeros((*shape, columns), dtype=np.float32, chunks=-1)
    return da.blockwise(
        _answer,
        [*axes, -1],
        _ready_to_broadcast(points).rechunk({points.ndim - 1: -1}),
        [*axes[len(axes) + 1 - points.ndim :], -2],
        *timing,
        question=question,
        ocean=_once(ocean),
        where=where,
        new_axes={-1: columns},
        concatenate=True,
        meta=np.empty((0,) * (len(axes) + 1), np.float32),
        token=f"twinbit-{question}",
    )


def _ready_to_broadcast(array: da.Array) -> Any:
    """Dask stretches an axis of one element only if it has no empty chunks beside it."""
    return array.rechunk({axis: -1 for axis, size in enumerate(array.shape) if size == 1})


def _answer(points: Any, time: Any, question: str, ocean: Ocean, where: Device) -> Any:
    return getattr(ocean, question)(points, time, device=where)


def _ask_of_frame(question: str, ocean: Ocean, frame: Any, time: Any, where: Placement) -> Any:
    names = ["x", "z"] if question == "probe" else ["x", "y", "z"]
    if time is None:
        names.append("time")
    else:
        time = float(time)
    if missing := [name for name in names if name not in frame.columns]:
        raise ValueError(
            f"{question}: the points lack the columns {missing}; they have {list(frame.columns)}"
        )
    frame = frame[names]
    meta = _answer_frame(frame._meta, time, question, ocean, "cpu")
    return frame.map_partitions(_answer_frame, time, question, _once(ocean), where, meta=meta)


def _answer_frame(frame: Any, time: Any, question: str, ocean: Ocean, where: Device) -> Any:
    rows = _answer(frame.to_numpy(np.float64, na_value=np.nan), time, question, ocean, where)
    columns = ocean.PROBE_COLUMNS if question == "probe" else ocean.UNDERWATER_COLUMNS
    return type(frame)(rows, index=frame.index, columns=list(columns))
