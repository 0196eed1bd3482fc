"""The image operations' options, layouts and lists, and Pillow's images."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import twinbit

FILTERS = ["nearest", "box", "bilinear", "hamming", "bicubic", "lanczos"]
MODES = ["1", "L", "P", "LA", "La", "RGB", "RGBA", "RGBa", "RGBX", "CMYK", "YCbCr", "HSV"]


def picture(mode, rng):
    if mode == "P":
        return picture("RGB", rng).quantize(50)
    if mode == "F":
        return Image.fromarray(rng.random((37, 53), np.float32) * 255)
    if mode == "I":
        return Image.fromarray(rng.integers(-100_000, 100_000, (37, 53), np.int32))
    return Image.frombytes(mode, (53, 37), rng.bytes(37 * 53 * 4))


@pytest.mark.parametrize("name", FILTERS)
def test_resize_is_pillows(photo, name, device):
    member = Image.Resampling[name.upper()]
    expected = np.asarray(Image.fromarray(photo).resize((20, 45), member))
    assert np.array_equal(twinbit.resize(photo, (20, 45), filter=name, device=device), expected)
    assert np.array_equal(twinbit.resize(photo, np.array([20, 45]), member), expected)
    assert np.array_equal(twinbit.resize(photo, (20, 45), getattr(Image, member.name)), expected)


@pytest.mark.parametrize(
    ("options", "shape"),
    [
        ({"width": 106}, (74, 106)),
        ({"height": 74}, (74, 106)),
        ({"width": 5, "height": np.int64(9)}, (9, 5)),
        ({"scale": 2}, (74, 106)),
        ({"fit": (27, 27)}, (19, 27)),
        ({"short_side": 20}, (20, 28)),
        ({"short_side": 20, "crop": (16, 12)}, (12, 16)),
    ],
)
def test_ways_to_give_a_size(photo, options, shape):
    assert twinbit.resize(photo, **options).shape == (*shape, 3)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda a: twinbit.resize(a), ValueError, "size"),
        (lambda a: twinbit.resize(a, 20), TypeError, r"\(width, height\)"),
        (lambda a: twinbit.resize(a, (20, 0)), ValueError, "at least 1"),
        (lambda a: twinbit.resize(a, (20.5, 3)), TypeError, "size takes integers, not float"),
        (lambda a: twinbit.resize(a, (2**70, 3)), ValueError, "size is out of range"),
        (lambda a: twinbit.resize(a, (2, 3), width=2), ValueError, "either"),
        (lambda a: twinbit.resize(a, (2, 3), "cubic"), ValueError, "filter: .*bicubic"),
        (lambda a: twinbit.resize(a, scale=0), ValueError, "scale"),
        (lambda a: twinbit.blur(a), ValueError, "radius"),
        (lambda a: twinbit.blur(a, 1.5), TypeError, "radius takes integers"),
        (lambda a: twinbit.blur(a, 2**32 + 1), ValueError, "radius is out of range"),
        (lambda a: twinbit.blur(a, sigma="1"), TypeError, "sigma takes numbers, not str"),
        (lambda a: twinbit.blur(a, sigma=np.nan), ValueError, "sigma"),
        (lambda a: twinbit.blur(a, (1, 2, 3)), ValueError, "2 axes"),
        (lambda a: twinbit.gray(a, layout="chw"), ValueError, "channels"),
        (lambda a: twinbit.gray(a, layout="xyz"), ValueError, "layout: .*nchw"),
        (lambda a: twinbit.gray(a[0, 0]), ValueError, "axes"),
        (lambda a: twinbit.normalize(a[0, 0]), ValueError, "axes"),
        (lambda a: twinbit.normalize(a, (1, 2)), ValueError, "mean"),
        (lambda a: twinbit.gray([a, a], out=[a[..., 0]]), ValueError, "room for 1"),
    ],
)
def test_bad_options(photo, call, error, words):
    with pytest.raises(error, match=words):
        call(photo)


def test_blur_is_scipys(rng, device):
    volume = rng.random((9, 11, 13), np.float32)
    box = twinbit.blur(volume, (1, 2, 3), border="zero", layout="dhw", device=device)
    assert np.allclose(box, ndimage.uniform_filter(volume, (7, 5, 3), mode="constant"), atol=1e-6)
    soft = twinbit.blur(volume[0], sigma=(2, 1), border="replicate", device=device)
    assert np.allclose(soft, ndimage.gaussian_filter(volume[0], (1, 2), mode="nearest"), atol=1e-6)


@pytest.mark.parametrize("radii", [(1, 0, 2), (7, 12, 3), (100, 45, 30)])
def test_a_box_of_floats_is_scipys_in_doubles(rng, device, radii):
    volume = rng.random((9, 31, 150), np.float32)
    sizes = [2 * radius + 1 for radius in reversed(radii)]

    def mean(values, mode):
        return ndimage.uniform_filter(values.astype(np.float64), sizes, mode=mode)

    for border, expected in {
        "zero": mean(volume, "constant"),
        "replicate": mean(volume, "nearest"),
        "valid": mean(volume, "constant") / mean(np.ones_like(volume), "constant"),
    }.items():
        ours = twinbit.blur(volume, radii, border=border, layout="dhw", device=device)
        np.testing.assert_allclose(ours, expected, rtol=5e-7)


def test_the_other_options_reach_the_library():
    assert twinbit.blur([[0, 1]], 1).tolist() == [[1, 1]]
    assert twinbit.blur([[0, 1]], 1, rounding="down").tolist() == [[0, 0]]
    hidden = [[[200, 0], [100, 255]]]
    assert twinbit.blur(hidden, 1)[0, 0, 0] == twinbit.resize(hidden, (1, 1))[0, 0, 0] + 1 == 100
    assert twinbit.blur(hidden, 1, alpha="none")[0, 0, 0] == 150
    assert twinbit.resize(hidden, (1, 1), alpha="none")[0, 0, 0] == 150
    assert twinbit.gray([[[0, 255, 0]]], weights="bt709") == 182
    volume = np.zeros((4, 6, 8), np.int16)
    assert twinbit.resize(volume, (4, 3, 2), layout="dhw").shape == (2, 3, 4)
    assert twinbit.resize(volume, depth=8, layout="dhw").shape == (8, 12, 16)


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "operation",
    [
        twinbit.gray,
        twinbit.convert,
        lambda a, **more: twinbit.blur(a, (1, 3), **more),
        lambda a, **more: twinbit.resize(a, (5, 9), **more),
    ],
)
def test_every_layout_gives_the_same_samples(rng, operation, channels):
    batch = rng.integers(0, 256, (2, 7, 11, channels), np.uint8)
    expected = np.stack([np.atleast_3d(operation(image)) for image in batch])
    assert np.array_equal(operation(batch), expected)
    planes, expected = batch.transpose(0, 3, 1, 2), expected.transpose(0, 3, 1, 2)
    assert np.array_equal(operation(planes, layout="nchw"), expected)
    assert np.array_equal(operation(planes[1], layout="chw"), expected[1])


def test_normalize_is_torchvisions_formula(photo, device):
    mean, std = np.float32(twinbit.IMAGENET_MEAN), np.float32(twinbit.IMAGENET_STD)
    expected = ((photo / np.float32(255) - mean) / std).transpose(2, 0, 1)
    assert np.array_equal(twinbit.normalize(photo, mean, std, device=device), expected)
    assert np.array_equal(twinbit.normalize(photo[None], mean, std), expected[None])
    assert np.array_equal(twinbit.normalize(Image.fromarray(photo), mean, std), expected)
    assert twinbit.normalize(photo[..., 0]).shape == (1, 37, 53)


def test_a_list_of_mixed_images(photo, rng, device):
    images = [photo, photo[::2, 3:], picture("P", rng), picture("CMYK", rng), photo[..., 0]]
    results = twinbit.resize(images, (9, 8), device=device)
    for image, result in zip(images, results, strict=True):
        alone = twinbit.resize(image, (9, 8))
        assert type(result) is type(alone) and np.array_equal(result, alone)
    batch = np.zeros((2, 8, 9, 3), np.uint8)
    assert twinbit.resize(images[:2], (9, 8), out=batch, device=device) is batch
    assert np.array_equal(batch, results[:2])


@pytest.mark.parametrize("mode", [*MODES, "LAB"])
def test_a_pillow_image_is_resized_as_pillow_does(rng, mode):
    image = picture(mode, rng)
    image.info["dpi"] = (300, 300)
    assert twinbit.resize(image, (20, 45)) == image.resize((20, 45), Image.Resampling.BICUBIC)


@pytest.mark.parametrize("mode", ["I;16", "I;16B", "I", "F"])
def test_deep_modes_are_kept(rng, mode):
    image = picture(mode, rng)
    small = twinbit.resize(image, (20, 15), "bilinear")
    floats = Image.fromarray(np.asarray(image).astype(np.float32))
    expected = floats.resize((20, 15), Image.Resampling.BILINEAR)
    assert small.mode == twinbit.gray(image).mode == twinbit.blur(image, 1).mode == mode
    assert np.allclose(small, expected, rtol=0, atol=1e-3 if mode == "F" else 1)
    with pytest.raises(ValueError, match="no colour mode"):
        twinbit.convert(image, "rgb")


@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "RGB", "RGBA", "RGBX", "CMYK", "HSV"])
def test_gray_and_convert_are_pillows(rng, mode):
    image = picture(mode, rng)
    assert twinbit.gray(image) == image.convert("LA" if mode.endswith("A") else "L")
    assert twinbit.convert(image, "L") == image.convert("L")
    assert twinbit.convert(image, "RGB") == image.convert("RGB")


def test_a_blur_mixes_colours_and_not_indices(rng):
    indexed = picture("P", rng)
    assert twinbit.blur(indexed, 2) == twinbit.blur(indexed.convert("RGB"), 2)
    indexed.info["transparency"] = 3
    assert twinbit.blur(indexed, 2).mode == "RGBA" and twinbit.gray(indexed).mode == "LA"
    assert twinbit.resize(indexed, (5, 5)).info["transparency"] == 3
    assert twinbit.blur(picture("1", rng), 2).mode == "L"
    inks = picture("CMYK", rng)
    assert twinbit.blur(inks, 2).mode == "CMYK"
    assert np.array_equal(twinbit.blur(inks, 2), twinbit.blur(np.asarray(inks), 2, alpha="none"))


@pytest.mark.parametrize("mode", ["RGB", "CMYK"])
def test_a_profile_of_other_channels_is_dropped(rng, mode):
    image = picture(mode, rng)
    image.info["icc_profile"] = b"profile"
    assert "icc_profile" in twinbit.blur(image, 1).info
    assert "icc_profile" not in twinbit.gray(image).info
    assert ("icc_profile" in twinbit.convert(image, "rgb").info) == (mode == "RGB")


def test_a_pillow_result_can_be_drawn_on(rng):
    twinbit.gray(picture("RGB", rng)).load()[0, 0] = 7
    twinbit.blur(picture("RGBA", rng), 1).load()[0, 0] = (1, 2, 3, 4)
