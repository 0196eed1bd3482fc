import numpy as np
import pytest
from driver import assert_same, assert_within, noise, pillow_resize

PILLOW_FILTERS = ["nearest", "box", "bilinear", "hamming", "bicubic", "lanczos"]
CHANNELS_OF_MODES = [(), (2,), (3,), (4,)]  # L, LA, RGB and RGBA.


def size_options(size, name):
    return ["--size", "x".join(map(str, size)), "--filter", name]


@pytest.mark.parametrize("name", PILLOW_FILTERS)
@pytest.mark.parametrize("size", [(1, 1), (7, 3), (33, 65), (190, 31)], ids=str)
def test_equals_pillow(on_device, name, size):
    width, height = size
    random = np.random.default_rng([*size, PILLOW_FILTERS.index(name)])
    sides = [(1, 1), (height, 50), (50, width), (2 * height, 3 * width), (3, 1021)]
    sides += [tuple(random.integers(1, 140, 2)) for _ in range(5)]
    arrays = [noise(side + channels) for side in sides for channels in CHANNELS_OF_MODES]
    for array, result in on_device.apply_all("resize", arrays, *size_options(size, name)):
        assert_same(result, pillow_resize(array, size, name), array.shape)


@pytest.mark.parametrize("name", ["bilinear", "bicubic", "lanczos"])
@pytest.mark.parametrize("size", [(2, 40), (5, 40), (5, 400)], ids=str)
def test_very_tall_images_shrink_their_height_first_as_in_pillow(on_device, name, size):
    arrays = [noise((height, 3, *c)) for height in (300, 301, 900) for c in CHANNELS_OF_MODES]
    for array, result in on_device.apply_all("resize", arrays, *size_options(size, name)):
        assert_same(result, pillow_resize(array, size, name), array.shape)


def cubic(b, c):
    """Mitchell and Netravali's family of cubics."""

    def kernel(t):
        t = np.abs(t)
        near = np.polyval([12 - 9 * b - 6 * c, -18 + 12 * b + 6 * c, 0, 6 - 2 * b], t)
        far = np.polyval([-b - 6 * c, 6 * b + 30 * c, -12 * b - 48 * c, 8 * b + 24 * c], t)
        return np.select([t < 1, t < 2], [near, far]) / 6

    return kernel


KERNELS = {"bspline": cubic(1, 0), "mitchell": cubic(1 / 3, 1 / 3), "bicubic": cubic(0, 1 / 2)}


def model_resize(array, size, name):
    """In float64, along x, then y, then z. Integers saturate after each axis but do not round."""
    values = array.astype(np.float64)
    for axis, wanted in zip(reversed(range(len(size))), size, strict=True):
        present = array.shape[axis]
        if present == wanted:
            continue
        step = present / wanted
        distances = np.arange(present) + 0.5 - (np.arange(wanted)[:, None] + 0.5) * step
        weights = KERNELS[name](distances / max(step, 1))
        weights /= weights.sum(axis=1, keepdims=True)
        values = np.moveaxis(np.tensordot(weights, values, (1, axis)), 0, axis)
        if array.dtype != np.float32:
            values = values.clip(np.iinfo(array.dtype).min, np.iinfo(array.dtype).max)
    return values


def model_tolerance(dtype, passes):
    """Each pass rounds by half a step, which a later pass's negative lobes enlarge by a quarter."""
    one_pass = 3e-7 if dtype == np.float32 else 0.52
    return sum(one_pass * 1.25**later for later in range(passes))


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize("size", [(13, 9), (101, 58), (20, 31, 6)], ids=str)
def test_every_type_follows_a_float64_model(on_device, name, size):
    is_volume = len(size) == 3
    shapes = [(11, 14, 37), (4, 31, 9)] if is_volume else [(1, 1), (9, 40), (29, 47, 3), (120, 7)]
    dtypes = (np.uint8, np.uint16, np.int16, np.float32)
    arrays = [noise(shape, dtype) for shape in shapes for dtype in dtypes]
    options = [*size_options(size, name), "--layout", "dhw" if is_volume else "hwc"]
    for array, result in on_device.apply_all("resize", arrays, *options):
        assert result.dtype == array.dtype
        tolerance = model_tolerance(array.dtype, len(size))
        assert_within(result, model_resize(array, size, name), tolerance)


@pytest.mark.parametrize("name", PILLOW_FILTERS)
def test_floats_are_pillows_to_a_few_roundings(on_device, name):
    arrays = [noise(shape, np.float32) for shape in [(5, 7), (64, 90), (23, 200)]]
    for array, result in on_device.apply_all("resize", arrays, *size_options((31, 23), name)):
        assert_within(result, pillow_resize(array, (31, 23), name), 1e-6)


def test_alpha_none_resizes_each_channel_alone(on_device):
    array = noise((20, 30, 4))
    planes = [pillow_resize(array[..., channel], (11, 7), "bicubic") for channel in range(4)]
    result = on_device.apply("resize", array, "--size", "11x7", "--alpha", "none")
    assert_same(result, np.dstack(planes))


@pytest.mark.parametrize(
    ("before", "option", "after"),
    [
        ((40, 30), "--width 10", (10, 8)),  # 7.5 goes up.
        ((30, 40), "--height 6", (5, 6)),  # And so does 4.5.
        ((400, 2), "--width 10", (10, 1)),
        ((45, 31), "--scale 0.5", (23, 16)),
        ((40, 30), "--fit 20x20", (20, 15)),
        ((30, 40), "--fit 20x20", (15, 20)),
        ((40, 30), "--fit 100x100", (40, 30)),
        ((50, 30), "--short-side 10", (16, 10)),  # 16.7 is truncated.
        ((30, 50), "--short-side 10", (10, 16)),
    ],
)
def test_ways_to_give_the_size(twinbit, before, option, after):
    array = noise((*reversed(before), 3))
    result = twinbit.apply("resize", array, *option.split())
    assert_same(result, pillow_resize(array, after, "bicubic"))
