import numpy as np
import pytest
from driver import assert_same, assert_within, noise
from PIL import Image

SIDES = [(1, 1), (3, 5), (17, 63), (40, 257)]
FORMULAS = {
    "bt601": lambda r, g, b: (19595 * r + 38470 * g + 7471 * b + 32768) >> 16,
    "bt709": lambda r, g, b: (13933 * r + 46871 * g + 4732 * b + 32768) >> 16,
    "textbook": lambda r, g, b: r * 3 // 10 + g * 6 // 10 + b // 10,
}


def test_equals_pillow_and_keeps_alpha(on_device):
    arrays = [noise(sides + channels) for sides in SIDES for channels in [(), (2,), (3,), (4,)]]
    for array, result in on_device.apply_all("gray", arrays):
        image = Image.fromarray(array)
        assert_same(result, np.asarray(image.convert("LA" if "A" in image.mode else "L")))


@pytest.mark.parametrize("weights", FORMULAS)
def test_each_set_of_weights(on_device, weights):
    arrays = [noise((31, 67, 3), dtype) for dtype in (np.uint8, np.uint16)]
    for array, result in on_device.apply_all("gray", arrays, "--weights", weights):
        expected = FORMULAS[weights](*np.moveaxis(array.astype(np.int64), 2, 0))
        assert_same(result, expected.astype(array.dtype))


def test_floats(on_device):
    array = noise((9, 35, 3), np.float32)
    # The weights are known to half of 2^-16.
    assert_within(on_device.apply("gray", array), array @ [0.299, 0.587, 0.114], 2e-5)
