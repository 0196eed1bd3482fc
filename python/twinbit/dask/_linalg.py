"""The matrix product of Dask arrays."""

import math
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.utils import parse_bytes

import twinbit
from twinbit._placement import Placement
from twinbit._types import Device
from twinbit.dask._placement import for_tasks
from twinbit.dask._sources import Source, as_lazy

Chunks = tuple[int, ...]

# The axes' names. Those of batches count up from 0.
Axis = int
ROWS, TERMS, COLUMNS = -3, -2, -1


def matmul(a: Source, b: Source, *, device: Device = None) -> da.Array:
    """`twinbit.matmul`, lazily, with its bits for any chunks.

    A float's sum has one order, so each task takes whole rows of `a` and whole columns of `b`: as
    many as fit in Dask's `array.chunk-size`, and at least one. Integer sums are exact in any
    order, so long ones are cut.
    """
    a, b = as_lazy("matmul", a), as_lazy("matmul", b)
    dtype = twinbit.matmul(np.empty((0, 0), a.dtype), np.empty((0, 0), b.dtype), device="cpu").dtype
    _check_shapes(a.shape, b.shape)
    left = a[None, :] if a.ndim == 1 else a
    right = b[:, None] if b.ndim == 1 else b
    where = for_tasks(device)
    if a.size == 0 or b.size == 0:
        batches = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
        shape = (*batches, left.shape[-2], right.shape[-1])
        product = da.zeros(shape, dtype=dtype, chunks="auto" if all(shape) else -1)
    else:
        product = _product(left, right, dtype, where)
    return product[..., 0 if a.ndim == 1 else slice(None), 0 if b.ndim == 1 else slice(None)]


def _check_shapes(a: tuple[int, ...], b: tuple[int, ...]) -> None:
    operands = f"matmul: the operands are {a} and {b}"
    if not a or not b:
        raise ValueError(f"{operands}; each must have at least one axis")
    rows = b[-2] if len(b) > 1 else b[0]
    if a[-1] != rows:
        raise ValueError(
            f"{operands}; the first has {a[-1]} columns, so the second must have as many rows, "
            f"not {rows}"
        )
    for left, right in zip(reversed(a[:-2]), reversed(b[:-2]), strict=False):
        if left != right and 1 not in (left, right):
            raise ValueError(
                f"{operands}; their batches of {left} and {right} must be equal, or one must be 1"
            )


def _product(a: da.Array, b: da.Array, dtype: np.dtype[Any], where: Placement) -> da.Array:
    batches = list(range(max(a.ndim, b.ndim) - 2))
    a_axes = [*batches[len(batches) + 2 - a.ndim :], ROWS, TERMS]
    b_axes = [*batches[len(batches) + 2 - b.ndim :], TERMS, COLUMNS]
    chunks = _choose_chunks([(a, a_axes), (b, b_axes)], dtype)

    def cut(array: da.Array, axes: list[Axis]) -> da.Array:
        sides = zip(array.shape, axes, strict=True)
        return array.rechunk(tuple((1,) if size == 1 else chunks[axis] for size, axis in sides))

    sums = da.blockwise(
        _multiply,
        [*batches, ROWS, TERMS, COLUMNS],
        cut(a, a_axes),
        a_axes,
        cut(b, b_axes),
        b_axes,
        adjust_chunks=chunks | {TERMS: 1},
        align_arrays=False,
        meta=np.empty((0,) * (len(batches) + 3), dtype),
        token="twinbit-matmul",
        where=where,
    )
    return sums[..., 0, :] if len(chunks[TERMS]) == 1 else sums.sum(axis=-2, dtype=dtype)


def _choose_chunks(
    operands: list[tuple[da.Array, list[Axis]]], dtype: np.dtype[Any]
) -> dict[Axis, Chunks]:
    """The operands' own chunks with whole sums, halved until all three blocks of a task fit."""
    chunks: dict[Axis, Chunks] = {}
    blocks = []
    for array, axes in operands:
        for axis, sizes in zip(axes, array.chunks, strict=True):
            if sum(chunks.get(axis, (1,))) == 1:
                chunks[axis] = tuple(filter(None, sizes))
        cut_axes = [axis for axis, size in zip(axes, array.shape, strict=True) if size > 1]
        blocks.append((cut_axes, array.itemsize))
    blocks.append(([axis for axis in chunks if axis != TERMS], dtype.itemsize))
    chunks[TERMS] = (sum(chunks[TERMS]),)

    most_bytes = parse_bytes(dask.config.get("array.chunk-size"))
    sides = {axis: max(sizes) for axis, sizes in chunks.items()}
    for axes, itemsize in blocks:
        free = [axis for axis in axes if axis != TERMS or dtype.kind == "i"]
        while math.prod(sides[axis] for axis in axes) * itemsize > most_bytes:
            longest = max(free, key=lambda axis: sides[axis], default=None)
            if longest is None or sides[longest] == 1:
                break
            sides[longest] = -(-sides[longest] // 2)
    for axis, side in sides.items():
        if side < max(chunks[axis]):
            size = sum(chunks[axis])
            chunks[axis] = tuple(min(side, size - start) for start in range(0, size, side))
    return chunks


def _multiply(a: Any, b: Any, where: Placement) -> Any:
    return twinbit.matmul(a, b, device=where)[..., None, :]
