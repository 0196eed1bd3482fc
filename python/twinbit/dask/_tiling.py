"""The graph of an image operation: a task for each of the result's chunks."""

import functools
import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.highlevelgraph import HighLevelGraph

from twinbit._native import TiledOperation
from twinbit._placement import Placement
from twinbit.dask._sources import store_behind
from twinbit.dask._spans import Piece, Span, result_chunks, spans_of

Axes = Sequence[Sequence[Span]]


@dataclass(frozen=True)
class Work:
    """An operation on a whole image, in a form that can be sent to a worker."""

    name: str
    dtype: np.dtype[Any]
    shape: tuple[int, ...]
    layout: str
    options: dict[str, Any]
    where: Placement

    def plan(self) -> TiledOperation:
        planner = getattr(TiledOperation, self.name)
        plan: TiledOperation = planner(
            np.empty(0, self.dtype), self.shape, self.layout, **self.options
        )
        return plan

    def compute(self, window: Any, tile: Sequence[Span]) -> Any:
        plan = self.plan()
        bounds = [(span.outputs.start, span.outputs.stop) for span in tile]
        return plan.compute(window, bounds[: len(plan.result_shape)], self.where)


def tiled(work: Work, image: da.Array) -> da.Array:
    shape = tuple(work.plan().result_shape)
    meta = np.empty_like(image._meta, work.dtype.newbyteorder("="), shape=(0,) * len(shape))
    if 0 in shape:
        return da.empty_like(meta, shape=shape, chunks=-1)
    axes = [_spans_along(axis, work, image.chunks[axis]) for axis in range(image.ndim)]
    chunks = tuple(tuple(len(span.outputs) for span in spans) for spans in axes[: len(shape)])
    name = f"twinbit-{work.name}-{tokenize(work, image)}"

    store = store_behind(image)
    if store is not None:
        source = dask.delayed(store, name=f"store-{image.name}", traverse=False)
        read = functools.partial(_from_store, work, axes)
        return da.map_blocks(read, store=source, name=name, chunks=chunks, meta=meta)
    tasks = _tasks(name, work, image.name, axes, len(shape))
    graph = HighLevelGraph.from_collections(name, tasks, dependencies=[image])
    return da.Array(graph, name, chunks, meta=meta)


def _spans_along(axis: int, work: Work, chunks: tuple[int, ...]) -> tuple[Span, ...]:
    plan = work.plan()
    shape = plan.result_shape
    channel_axis = work.layout.find("c")
    if axis == channel_axis:
        return spans_of(shape[axis : axis + 1] or [1], chunks, lambda _: range(work.shape[axis]))
    corner = [(0, size if each == channel_axis else 1) for each, size in enumerate(shape)]

    def needs(outputs: range) -> range:
        tile = [*corner[:axis], (outputs.start, outputs.stop), *corner[axis + 1 :]]
        return range(*plan.needs(tile)[axis])

    return spans_of(result_chunks(chunks, shape[axis], needs), chunks, needs)


def _from_store(work: Work, axes: Axes, store: Any, block_id: tuple[int, ...]) -> Any:
    # Each task reads its own halo, so no chunk waits in memory for its neighbours.
    indices = (*block_id, 0)  # Gray may have no axis for the channels.
    tile = [spans[index] for spans, index in zip(axes, indices, strict=False)]
    window = store[tuple(slice(span.window.start, span.window.stop) for span in tile)]
    return work.compute(window, tile)


def _tasks(name: str, work: Work, source: str, axes: Axes, rank: int) -> dict[Any, Any]:
    tasks: dict[Any, Any] = {}
    for index in itertools.product(*(range(len(spans)) for spans in axes)):
        tile = [spans[each] for spans, each in zip(axes, index, strict=True)]
        keys = []
        for pieces in _pieces_of(tile):
            key: tuple[str | int, ...] = (source, *(piece.chunk for piece in pieces))
            if _is_sliver(pieces):
                chunk, key = key, (f"halo-{name}", *index, *key[1:])
                tasks[key] = (functools.partial(_sliver, pieces), chunk)
            keys.append(key)
        tasks[(name, *index[:rank])] = (functools.partial(_from_parts, work, tile), *keys)
    return tasks


def _pieces_of(tile: Sequence[Span]) -> Iterable[tuple[Piece, ...]]:
    return itertools.product(*(span.pieces for span in tile))


def _is_sliver(pieces: Sequence[Piece]) -> bool:
    """Whether to cut it out where its chunk is, so that the chunk is neither sent nor kept."""
    return math.prod(piece.share for piece in pieces) < 0.5


def _sliver(pieces: Sequence[Piece], chunk: Any) -> Any:
    return chunk[tuple(piece.in_chunk for piece in pieces)].copy()


def _from_parts(work: Work, tile: Sequence[Span], *parts: Any) -> Any:
    cut = [
        (pieces, part if _is_sliver(pieces) else part[tuple(piece.in_chunk for piece in pieces)])
        for pieces, part in zip(_pieces_of(tile), parts, strict=True)
    ]
    if len(cut) == 1:
        return work.compute(cut[0][1], tile)
    window = np.empty_like(parts[0], order="C", shape=[len(span.window) for span in tile])
    for pieces, part in cut:
        window[tuple(piece.in_window for piece in pieces)] = part
    return work.compute(window, tile)
