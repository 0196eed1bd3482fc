"""NumPy arrays and lists of every make, in and as `out`."""

import array
import gc
import sys
import tracemalloc

import numpy as np
import pytest

import twinbit


def unaligned(a):
    raw = np.empty(a.nbytes + 1, np.uint8)[1:].view(a.dtype).reshape(a.shape)
    raw[...] = a
    return raw


def in_records(a):
    records = np.zeros(a.shape, [("pad", "u1"), ("value", a.dtype)])
    records["value"] = a
    return records["value"]


def spread(a):
    wide = np.zeros([2 * side for side in a.shape], a.dtype)
    view = wide[(slice(None, None, 2),) * a.ndim]
    view[...] = a
    return view


def read_only(a):
    return np.frombuffer(a.tobytes(), a.dtype).reshape(a.shape)


class Subclass(np.ndarray):
    pass


WRITABLE = {
    "packed": np.copy,
    "strided": spread,
    "reversed": lambda a: np.flip(np.flip(a).copy()),
    "fortran": np.asfortranarray,
    "swapped": lambda a: a.astype(a.dtype.newbyteorder()),
    "unaligned": unaligned,
    "records": in_records,
    "subclass": lambda a: a.copy().view(Subclass),
}
READABLE = WRITABLE | {"read_only": read_only, "memoryview": memoryview}
OPERATIONS = {
    "gray": twinbit.gray,
    "blur": lambda a, **more: twinbit.blur(a, sigma=1.5, **more),
    "resize": lambda a, **more: twinbit.resize(a, (20, 11), **more),
    "convert": lambda a, **more: twinbit.convert(a, "gray", **more),
    "normalize": lambda a, **more: twinbit.normalize(a, 0.5, 0.25, **more),
    "add": lambda a, **more: twinbit.add(a, a, **more),
    "matmul": lambda a, **more: twinbit.matmul(a, np.eye(3, 5, dtype="f4") + 0.1, **more),
}


@pytest.fixture
def floats(rng):
    return rng.random((19, 23, 3), np.float32)


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_the_layout_in_memory_changes_nothing(operation, floats, device):
    expected = operation(floats, device="reference")
    for name, make in READABLE.items():
        result = operation(make(floats), device=device)
        assert type(result) is np.ndarray and result.flags.c_contiguous and result.flags.writeable
        assert result.tobytes() == expected.tobytes(), name
    for name, make in WRITABLE.items():
        out = make(np.zeros_like(expected))
        assert operation(floats, out=out, device=device) is out
        assert np.array_equal(out, expected), name


@pytest.mark.parametrize("make", [spread, np.asfortranarray, np.flip, read_only])
def test_nothing_is_copied(make):
    image, out = make(np.ones((512, 512, 3), np.uint8)), spread(np.empty((512, 512), np.uint8))
    tracemalloc.start()
    twinbit.gray(image, out=out)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000 and (out == 1).all()


def test_out_may_be_an_input(floats):
    blurred, doubled = twinbit.blur(floats, 2), floats * 2
    assert np.array_equal(twinbit.blur(same := floats.copy(), 2, out=same), blurred)
    assert np.array_equal(twinbit.add(same := floats.copy(), same, out=same), doubled)
    row = np.arange(9, dtype=np.int32)
    twinbit.add(row[:-1], 0, out=row[1:])
    assert row.tolist() == [0, 0, 1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("out", "error", "words"),
    [
        (np.zeros((37, 53), np.float32), TypeError, "out must be uint8, not float32"),
        (np.zeros((53, 37), np.uint8), ValueError, r"shape \(37, 53\), not \(53, 37\)"),
        (read_only(np.zeros((37, 53), np.uint8)), ValueError, "read-only"),
        ([[0] * 53] * 37, TypeError, "not list"),
    ],
)
def test_a_wrong_out_is_refused_and_left_alone(photo, out, error, words):
    with pytest.raises(error, match=words):
        twinbit.gray(photo, out=out)
    assert not np.any(out)


def test_arrays_with_no_elements():
    assert twinbit.add(np.empty((0, 4)), np.empty(4)).shape == (0, 4)
    assert twinbit.matmul(np.empty((0, 3)), np.empty((3, 2))).shape == (0, 2)
    assert twinbit.matmul(np.empty((2, 0)), np.empty((0, 2))).tolist() == [[0, 0], [0, 0]]
    assert twinbit.resize(np.empty((0, 8, 8, 3), np.uint8), (4, 2)).shape == (0, 2, 4, 3)
    assert twinbit.blur(np.empty((0, 8, 8, 3), np.uint8), 1).shape == (0, 8, 8, 3)
    assert twinbit.gray([]) == []
    assert twinbit.add(out := np.empty(0), out, out=out) is out
    with pytest.raises(ValueError, match="no samples"):
        twinbit.gray(np.empty((0, 8, 3), np.uint8))


def test_lists_and_numbers():
    assert twinbit.matmul([[1, 2]], [[3], [4]]).dtype == np.int32
    assert twinbit.add([1, 2], [0.5, 0.5]).tolist() == [1.5, 2.5]
    assert twinbit.add([2**40], [0.5]).tolist() == [2**40 + 0.5]
    assert twinbit.add(2, np.ones(2, np.float32)).dtype == np.float32
    assert twinbit.add(array.array("d", [1]), 1).tolist() == [2]
    assert twinbit.blur([[0, 90, 0]], 1).tolist() == [[45, 30, 45]]
    assert twinbit.blur([[0, 3.0, 0]], 1).dtype == np.float32
    assert type(twinbit.matmul([1.0, 2.0], [3.0, 4.0])) is np.float64
    with pytest.raises(ValueError, match="from 0 to 300, which uint8 cannot hold"):
        twinbit.gray([[0, 300]])
    with pytest.raises(ValueError, match="int32 cannot hold"):
        twinbit.add([2**31], [1])
    with pytest.raises(TypeError, match="int32, which cannot hold float64"):
        twinbit.add(np.ones(1, np.int32), 0.5)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (None, "NoneType"),
        ("photo.png", "str"),
        (np.zeros((2, 2)), "not float64"),
        (np.zeros((2, 2), bool), "no type bool"),
        (np.zeros((2, 2), np.float16), "no type float16"),
        (np.zeros((2, 2), complex), "no type complex128"),
        (np.ma.zeros((2, 2), np.uint8), "mask"),
    ],
)
def test_what_is_no_image_is_a_type_error(given, words):
    with pytest.raises(TypeError, match=words):
        twinbit.blur(given, 1)


@pytest.mark.parametrize("dtype", ["int8", "int32", "float32", "float64"])
@pytest.mark.parametrize("shapes", [[(5, 7), (7, 3)], [(7,), (4, 7, 3)], [(2, 1, 5, 7), (3, 7, 2)]])
def test_matmul_is_numpys(rng, dtype, shapes, device):
    a, b = (rng.integers(-100, 100, shape) for shape in shapes)
    product = twinbit.matmul(a.astype(dtype), b.astype(dtype), device=device)
    assert product.dtype == dtype.replace("int8", "int32") and np.array_equal(product, a @ b)


@pytest.mark.parametrize("shapes", [[(4, 1), (5,)], [(), (2, 3)], [(3, 1, 2), (1, 4, 1)]])
def test_add_broadcasts_as_numpy_does(rng, shapes, device):
    a, b = (np.asarray(rng.random(shape)) for shape in shapes)
    assert np.array_equal(twinbit.add(a, b, device=device), a + b)


def test_shapes_that_do_not_fit():
    with pytest.raises(ValueError, match=r"\(2\) and \(3\) cannot be broadcast"):
        twinbit.add(np.ones(2), np.ones(3))
    with pytest.raises(ValueError, match="3 columns"):
        twinbit.matmul(np.ones((2, 3)), np.ones((2, 3)))
    with pytest.raises(TypeError, match="one type"):
        twinbit.add(np.ones(2), np.ones(2, np.float32))
    with pytest.raises(ValueError, match="6"):
        twinbit.add(np.ones((1,) * 7), 1)


def test_a_result_too_large_is_a_memory_error():
    column = np.broadcast_to(np.float64(1), (2**24, 1))
    with pytest.raises(MemoryError):
        twinbit.matmul(column, column.T)


def test_the_hash_is_xxh3():
    assert twinbit.hash(np.empty(0, np.uint8)) == 0x2D06800538D394C2
    assert twinbit.hash(np.frombuffer(b"abc", np.uint8)) == 0x78AF5F94892F3950


def test_no_reference_is_kept_or_lost(photo):
    out, swapped = np.empty((37, 53), np.uint8), np.ones((4, 4), ">u2")
    where = twinbit.Placement("cpu", explain=id)
    things = photo, out, swapped, where
    counts = [sys.getrefcount(thing) for thing in things]
    for _ in range(3):
        twinbit.gray(photo, out=out, device=where)
        twinbit.blur([photo, swapped], 1)
        with pytest.raises(ValueError):
            twinbit.blur(photo, -1)
    gc.collect()
    assert [sys.getrefcount(thing) for thing in things] == counts
