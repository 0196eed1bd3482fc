"""matmul, against NumPy and against exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
from driver import assert_same, files_in, noise


def run_matmul(twinbit, a, b):
    np.save(twinbit.folder / "a.npy", a)
    np.save(twinbit.folder / "b.npy", b)
    twinbit("matmul", "a.npy", "b.npy", "c.npy")
    return np.load(twinbit.folder / "c.npy")


def rounded(value, dtype):
    """To nearest, ties to even, with subnormals."""
    limits = np.finfo(dtype)
    size = abs(value)
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    if Fraction(2) ** exponent > size:
        exponent -= 1
    quantum = Fraction(2) ** (max(exponent, limits.minexp) - limits.nmant)
    return round(value / quantum) * quantum


def fused_chain(row, column, dtype):
    total = Fraction(0)
    for a, b in zip(row.tolist(), column.tolist(), strict=True):
        total = rounded(Fraction(a) * Fraction(b) + total, dtype)
    return dtype(float(total))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("tiny", [False, True])
def test_floats_are_the_chain_of_exact_fused_sums(on_device, dtype, tiny):
    random = np.random.default_rng(1)
    scale = np.sqrt(np.finfo(dtype).tiny) / 8 if tiny else 1
    a = (random.standard_normal((150, 90)) * scale).astype(dtype)
    b = (random.standard_normal((90, 140)) * scale).astype(dtype)
    product = run_matmul(on_device, a, np.asfortranarray(b))
    assert product.dtype == dtype
    for row, column in random.integers(0, 140, (40, 2)):
        assert product[row, column] == fused_chain(a[row], b[:, column], dtype)
    if not tiny:
        np.testing.assert_allclose(product, a @ b, atol=300 * np.finfo(dtype).eps)


@pytest.mark.parametrize("most", [100, 1024, 2**23, 2**31])
def test_int32_wraps_as_numpy_does(on_device, most):
    random = np.random.default_rng(2)
    a = random.integers(-most, most, (140, 200), np.int32)
    b = random.integers(-most, most, (200, 150), np.int32)
    assert_same(run_matmul(on_device, np.asfortranarray(a), b), a @ b)


def test_int8_gives_int32(on_device):
    a, b = noise((140, 200), np.int8), noise((200, 150), np.int8, seed=1)
    assert_same(run_matmul(on_device, a, b), a.astype(np.int32) @ b.astype(np.int32))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((5,), (5,)),
        ((5,), (4, 5, 3)),
        ((4, 3, 5), (5,)),
        ((4, 3, 5), (5, 2)),
        ((3, 5), (4, 5, 2)),
        ((2, 1, 3, 5), (4, 5, 2)),
        ((2, 3, 4, 1, 5), (2, 3, 4, 5, 1)),
        ((3, 0), (0, 2)),
        ((0, 3), (3, 2)),
        ((0, 3, 5), (1, 5, 2)),
    ],
)
def test_shapes_are_numpys(twinbit, left, right):
    a, b = noise(left, np.int32), noise(right, np.int32, seed=1)
    assert_same(run_matmul(twinbit, a, b), np.asarray(a @ b))


@pytest.mark.parametrize(
    ("a", "b", "named"),
    [
        (np.ones((2, 3)), np.ones((4, 5)), "float64 (2, 3) and float64 (4, 5)"),
        (np.ones((2, 2)), np.ones((2, 2), np.float32), "float64 (2, 2) and float32 (2, 2)"),
        (np.ones(3, np.int64), np.ones(3, np.int64), "int8, int32, float32 or float64"),
    ],
)
def test_unlike_operands_are_both_named(twinbit, tmp_path, a, b, named):
    np.save(tmp_path / "a.npy", a)
    np.save(tmp_path / "b.npy", b)
    stderr = twinbit("matmul", "a.npy", "b.npy", "c.npy", status=1).stderr
    assert "a.npy and b.npy" in stderr
    assert named in stderr
    assert files_in(tmp_path) == ["a.npy", "b.npy"]
