"""What the lazy functions take as an array."""

import os
from typing import Any

import dask.array as da
import numpy as np

#: A Dask array, a Zarr array or its path or URL, or anything that `dask.array.asarray` takes.
Source = Any


def as_lazy(operation: str, source: Source) -> da.Array:
    """A Dask array whose chunks have known sizes."""
    array = as_lazy_of_any_size(source)
    if np.isnan(array.shape).any():
        raise ValueError(
            f"{operation}: the sizes of the array's chunks are unknown; "
            "call its compute_chunk_sizes() first"
        )
    return array


def as_lazy_of_any_size(source: Source) -> da.Array:
    if isinstance(source, str | os.PathLike):
        source = _open_store(os.fspath(source))
    if type(source).__module__.partition(".")[0] == "zarr":
        return da.from_zarr(source, chunks="auto")
    return da.asarray(source)


def store_behind(array: da.Array) -> Any | None:
    """The Zarr array, if `array` is nothing but `from_zarr` of one."""
    if not array.name.startswith("from-zarr-"):
        return None
    layer = array.dask.layers.get(f"original-{array.name}", {})
    return layer.get(f"original-{array.name}")


def _open_store(path: str) -> Any:
    import zarr

    # A worker has a working folder of its own.
    return zarr.open_array(path if "://" in path else os.path.abspath(path), mode="r")
