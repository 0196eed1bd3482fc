"""twinbit.dask.matmul gives the plain function's bytes, whatever the chunks."""

import dask
import dask.array as da
import numpy as np
import pytest
import zarr
from dask_cases import assert_same, chunked, noise

import twinbit
import twinbit.dask


@pytest.mark.parametrize("seed", range(60))
def test_any_shapes_and_chunks(seed):
    rng = np.random.default_rng(seed)
    dtype = ["float32", "float64", "int8", "int32"][seed % 4]
    m, k, n = rng.integers(1, [14, 60, 14]).tolist()
    batches = rng.integers(1, 4, 2).tolist()

    def operand(matrix):
        rank = rng.integers(1, 5)
        outer = [size if rng.random() < 0.7 else 1 for size in batches]
        shape = [k] if rank == 1 else [*outer, *matrix][-rank:]
        return noise(rng, shape, dtype)

    a, b = operand((m, k)), operand((k, n))
    with dask.config.set({"array.chunk-size": int(rng.choice([400, 2**20]))}):
        lazy = twinbit.dask.matmul(chunked(rng, a, 12), chunked(rng, b, 12))
    assert_same(lazy, np.asarray(twinbit.matmul(a, b)))


def test_a_float_sum_keeps_its_order_where_dasks_own_does_not(rng):
    a, b = noise(rng, (20, 600), "float32"), noise(rng, (600, 20), "float32")
    left, right = da.from_array(a, (10, 50)), da.from_array(b, (70, 10))
    assert_same(twinbit.dask.matmul(left, right), twinbit.matmul(a, b))
    assert not np.array_equal((left @ right).compute(), twinbit.matmul(a, b))


@pytest.mark.parametrize(
    "shapes", [[(3, 0), (0, 4)], [(20000, 2), (2, 0)], [(0, 5), (5, 4)], [(0, 2, 3), (1, 3, 2)]]
)
def test_empty_operands(shapes, rng):
    a, b = (noise(rng, shape, "float32") for shape in shapes)
    assert_same(twinbit.dask.matmul(a, b), twinbit.matmul(a, b))


@pytest.mark.parametrize(
    ("dtype", "m", "k", "n", "most_bytes"),
    [
        ("float32", 24, 1000, 24, 16384),
        ("float32", 200, 1, 200, 16384),
        ("int32", 2, 50000, 2, 16384),
        ("float32", 2, 50000, 2, 4 * 50000),  # One row.
    ],
)
def test_no_block_outgrows_the_chunk_size_or_else_one_row(
    dtype, m, k, n, most_bytes, rng, monkeypatch
):
    a, b = noise(rng, (m, k), dtype), noise(rng, (k, n), dtype)
    plain, sizes = twinbit.matmul, []

    def watched(left, right, device):
        product = plain(left, right, device=device)
        sizes.extend([left.nbytes, right.nbytes, product.nbytes])
        return product

    monkeypatch.setattr(twinbit, "matmul", watched)
    with dask.config.set({"array.chunk-size": "16KiB"}):
        lazy = twinbit.dask.matmul(da.from_array(a, (m, 250)), da.from_array(b, (5000, n)))
    assert_same(lazy, plain(a, b))
    assert most_bytes / 4 < max(sizes) <= most_bytes


def test_stores(rng, tmp_path):
    a, b = noise(rng, (30, 90), "float64"), noise(rng, (90, 20), "float64")
    store = zarr.create_array(tmp_path / "a", data=a, chunks=(8, 16))
    zarr.create_array(tmp_path / "b", data=b, chunks=(25, 7))
    with dask.config.set({"array.chunk-size": "4KiB"}):
        assert_same(twinbit.dask.matmul(store, tmp_path / "b"), twinbit.matmul(a, b))


@pytest.mark.parametrize(
    ("a", "b", "error", "words"),
    [
        (da.ones((2, 3)), da.ones((4, 2)), ValueError, "as many rows, not 4"),
        (da.ones((2, 3)), da.ones(()), ValueError, "at least one axis"),
        (da.ones((2, 3, 3)), da.ones((5, 3, 3)), ValueError, "batches of 2 and 5"),
        (da.ones((3, 3)), da.ones((3, 3), dtype="float32"), TypeError, "one type"),
        (da.ones(3, dtype="uint8"), da.ones(3, dtype="uint8"), TypeError, "must be int8"),
    ],
)
def test_mistakes_are_told_at_once(a, b, error, words):
    with pytest.raises(error, match=words):
        twinbit.dask.matmul(a, b)
