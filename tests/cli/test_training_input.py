"""A folder of photos to a network's input, as torchvision makes it from Pillow images."""

import numpy as np
import pytest
from driver import assert_same, noise, pillow_resize, save_photo
from PIL import Image

IMAGENET = ([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])


def torchvision_pipeline(image, mode, short_side, crop, means, deviations):
    """Its loader, Resize (bicubic), CenterCrop, ToTensor and Normalize."""
    image = image.convert(mode)
    long_side = int(short_side * max(image.size) / min(image.size))
    size = (short_side, long_side) if image.width <= image.height else (long_side, short_side)
    resized = pillow_resize(np.asarray(image), size)
    left, top = (round((side - crop) / 2) for side in size)
    pixels = np.atleast_3d(resized[top : top + crop, left : left + crop])
    scaled = pixels.astype(np.float32) / np.float32(255)
    return ((scaled - np.float32(means)) / np.float32(deviations)).transpose(2, 0, 1)


def check_stack(twinbit, photos):
    options = ["--short-side", 256, "--crop", "224x224", "--mode", "rgb", "--normalize", "imagenet"]
    twinbit("resize", photos, "train.npy", *options)
    names = (twinbit.folder / "train.names.txt").read_text().splitlines()
    assert names == sorted(path.name for path in photos.iterdir())
    expected = [
        torchvision_pipeline(Image.open(photos / name), "RGB", 256, 224, *IMAGENET)
        for name in names
    ]
    stack = np.load(twinbit.folder / "train.npy")
    assert_same(stack.view(np.uint32), np.stack(expected).view(np.uint32))


def test_real_photos(on_device, images):
    check_stack(on_device, images / "photos")


def test_every_mode_and_odd_margins(on_device, tmp_path):
    # Margins of 33 and 35 put the crop at 16.5 and 17.5, which round to the even side.
    shapes = [(256, 257, 3), (259, 256, 3), (300, 411), (90, 70, 2), (333, 500, 4)]
    for index, shape in enumerate(shapes):
        save_photo(tmp_path / f"photos/{index}.png", shape)
    Image.fromarray(noise((280, 300, 3))).quantize(50).save(tmp_path / "photos/palette.png")
    check_stack(on_device, tmp_path / "photos")


@pytest.mark.parametrize(
    ("mode", "option", "means", "deviations"),
    [
        ("rgb", "0.5,-0.25,0:0.1,0.2,3", [0.5, -0.25, 0], [0.1, 0.2, 3]),
        ("rgb", "0.5:0.5", [0.5], [0.5]),
        ("gray", "0.1307:0.3081", [0.1307], [0.3081]),
    ],
)
def test_the_users_own_statistics(on_device, mode, option, means, deviations):
    array = noise((40, 61, 3))
    options = ["--short-side", 32, "--crop", "28x28", "--mode", mode, "--normalize", option]
    pillow_mode = "L" if mode == "gray" else "RGB"
    expected = torchvision_pipeline(Image.fromarray(array), pillow_mode, 32, 28, means, deviations)
    assert_same(on_device.apply("resize", array, *options), expected)
