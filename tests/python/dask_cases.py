"""What the tests of twinbit.dask share."""

import dask.array as da
import numpy as np


def noise(rng, shape, dtype):
    if np.dtype(dtype).kind == "f":
        # Magnitudes far apart, so that a sum in another order shows.
        return (rng.normal(size=shape) * 4.0 ** rng.integers(-3, 4, shape)).astype(dtype)
    limits = np.iinfo(dtype)
    return rng.integers(limits.min, limits.max, shape, dtype, endpoint=True)


def any_chunks(rng, shape, most=60):
    """Whole, regular, single, uneven or empty along each axis, and about `most` in all."""
    chunks = [(size,) for size in shape]
    for axis in rng.permutation(len(shape)):
        size, kind = shape[axis], rng.integers(5)
        count = int(rng.integers(1, min(most, 6) + 1))
        if kind == 0 and 0 < size <= most:
            chunks[axis] = (1,) * size
        elif kind == 1 and size > 0:
            chunks[axis] = da.core.normalize_chunks(-(-size // count), (size,))[0]
        elif kind > 2:
            cuts = np.sort(rng.integers(0, size + 1, count - 1))
            chunks[axis] = tuple(np.diff([0, *cuts, size]).tolist())
        most //= len(chunks[axis])
    return tuple(chunks)


def chunked(rng, array, most=60):
    return da.from_array(array, chunks=any_chunks(rng, array.shape, most))


def assert_same(lazy, expected):
    """The bytes, and what the lazy array says of itself."""
    assert (lazy.shape, lazy.dtype) == (expected.shape, expected.dtype)
    result = np.asarray(lazy.compute())
    assert (result.shape, result.dtype) == (expected.shape, expected.dtype)
    assert result.tobytes() == expected.tobytes()
    last = lazy.blocks[tuple(count - 1 for count in lazy.numblocks)]
    assert np.shape(last.compute()) == last.shape
