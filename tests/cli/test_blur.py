import numpy as np
import pytest
from driver import assert_same, assert_within, noise
from scipy import ndimage

BORDERS = ["valid", "zero", "replicate"]
SHAPES = [(1, 1), (1, 40), (37, 1), (23, 70), (9, 11, 3), (33, 131, 3)]


def as_option(per_axis):
    """NumPy's axes run z, y, x, and an option's x, y, z."""
    return ",".join(map(str, reversed(per_axis)))


def window_sums(array, radii, border):
    sums = array.astype(np.result_type(array, np.int64))
    for axis, radius in enumerate(radii):
        margins = [(radius, radius) if other == axis else (0, 0) for other in range(sums.ndim)]
        padded = np.pad(sums, margins, "edge" if border == "replicate" else "constant")
        sums = np.lib.stride_tricks.sliding_window_view(padded, 2 * radius + 1, axis).sum(-1)
    return sums


def window_counts(array, radii, border):
    ones = np.ones(array.shape, np.int64)
    return window_sums(ones, radii, "zero" if border == "valid" else "replicate")


def divide(sums, counts, rounding):
    return sums // counts if rounding == "down" else (2 * sums + counts) // (2 * counts)


def box_blur(array, radii, border, rounding):
    sums = window_sums(array, radii, border)
    return divide(sums, window_counts(array, radii, border), rounding).astype(array.dtype)


@pytest.mark.parametrize("rounding", ["nearest", "down"])
@pytest.mark.parametrize("border", BORDERS)
class TestBox:
    @pytest.mark.parametrize("radii", [(1, 1), (7, 2), (0, 5), (40, 150)], ids=as_option)
    def test_equals_exact_sums(self, on_device, border, rounding, radii):
        arrays = [noise(s, dtype) for s in SHAPES for dtype in (np.uint8, np.uint16, np.int16)]
        options = ["--radius", as_option(radii), "--border", border, "--round", rounding]
        for array, result in on_device.apply_all("blur", arrays, *options):
            assert_same(result, box_blur(array, radii, border, rounding))

    def test_volumes(self, on_device, border, rounding):
        arrays = [noise((9, 14, 37), dtype) for dtype in (np.uint8, np.uint16, np.int16)]
        options = ["--radius", "1,2,3", "--layout", "dhw", "--border", border, "--round", rounding]
        for array, result in on_device.apply_all("blur", arrays, *options):
            assert_same(result, box_blur(array, (3, 2, 1), border, rounding))

    def test_colours_are_weighted_by_alpha(self, on_device, border, rounding):
        arrays = [noise((19, 45, c), dtype) for c in (2, 4) for dtype in (np.uint8, np.uint16)]
        options = ["--radius", 2, "--border", border, "--round", rounding]
        for array, result in on_device.apply_all("blur", arrays, *options):
            colour, alpha = array[..., :-1].astype(np.int64), array[..., -1:]
            weighted = window_sums(colour * alpha, (2, 2), border)
            expected = divide(weighted, window_sums(alpha, (2, 2), border), rounding)
            assert_same(result[..., :-1], expected.astype(array.dtype))
            assert_same(result[..., -1:], box_blur(alpha, (2, 2), border, rounding))


def test_the_defaults_are_valid_and_nearest_in_every_axis(on_device):
    volume = noise((7, 8, 9))
    result = on_device.apply("blur", volume, "--radius", 2, "--layout", "dhw")
    assert_same(result, box_blur(volume, (2, 2, 2), "valid", "nearest"))


def test_alpha_none_treats_all_channels_alike(on_device):
    array = noise((12, 20, 4))
    result = on_device.apply("blur", array, "--radius", 1, "--alpha", "none")
    assert_same(result, box_blur(array, (1, 1), "valid", "nearest"))


@pytest.mark.parametrize("border", BORDERS)
def test_box_of_floats(on_device, border):
    arrays = [noise(shape, np.float32) for shape in SHAPES]
    for array, result in on_device.apply_all("blur", arrays, "--radius", 3, "--border", border):
        expected = window_sums(array, (3, 3), border) / window_counts(array, (3, 3), border)
        assert_within(result, expected, 1e-6)


def gaussian(array, sigmas, border):
    def filtered(values):
        mode = "nearest" if border == "replicate" else "constant"
        return ndimage.gaussian_filter(values, sigmas, mode=mode, axes=range(len(sigmas)))

    result = filtered(array.astype(np.float64))
    return result / filtered(np.ones(array.shape)) if border == "valid" else result


def gaussian_tolerance(dtype, passes):
    """An integer pass rounds by half a step; the fixed-point weights add a little at 16 bits."""
    return passes * {"uint8": 0.501, "uint16": 0.55, "int16": 0.55, "float32": 3e-7}[dtype.name]


@pytest.mark.parametrize("border", BORDERS)
@pytest.mark.parametrize("sigmas", [(0.6, 0.6), (2.5, 1.3), (0, 9.0), (1.0, 0.8, 2.1)], ids=str)
def test_gaussian_is_scipys(on_device, border, sigmas):
    is_volume = len(sigmas) == 3
    dtypes = (np.uint8, np.uint16, np.int16, np.float32)
    arrays = [noise(s, dtype) for s in ([(9, 14, 37)] if is_volume else SHAPES) for dtype in dtypes]
    options = ["--sigma", as_option(sigmas), "--border", border]
    options += ["--layout", "dhw" if is_volume else "hwc"]
    for array, result in on_device.apply_all("blur", arrays, *options):
        assert result.dtype == array.dtype
        tolerance = gaussian_tolerance(array.dtype, np.count_nonzero(sigmas))
        assert_within(result, gaussian(array, sigmas, border), tolerance)
