"""Every file of the shared data, against Pillow, tifffile and nibabel."""

import numpy as np
import pytest
import tifffile
from driver import assert_same, files_in
from PIL import Image, ImageOps

FOLDERS = ["exif", "exif_small", "formats", "photos", "pngsuite"]
PICTURE_ENDINGS = {".bmp", ".jpg", ".png", ".tif", ".webp"}
PNG_DEPTH_OFFSET = 24


def pictures_in(folder):
    return sorted(path for path in folder.iterdir() if path.suffix in PICTURE_ENDINGS)


def is_broken(path):
    return path.parent.name == "pngsuite" and path.name.startswith("x")


def as_rgba(pixels):
    pixels = np.atleast_3d(pixels)
    channels = pixels.shape[2]
    colour = pixels[..., :3] if channels > 2 else pixels[..., :1].repeat(3, axis=2)
    opaque = np.full(pixels.shape[:2], np.iinfo(pixels.dtype).max, pixels.dtype)
    return np.dstack([colour, opaque if channels % 2 else pixels[..., -1]])


def with_colour_key(samples, key):
    """Pillow does not scale a PNG's transparent colour as it does the samples."""
    rgba = as_rgba(samples)
    rgba[(rgba[..., :3] == key).all(axis=2), 3] = 0
    return rgba


def check_against_pillow(path, pixels):
    with Image.open(path) as stored:
        image = ImageOps.exif_transpose(stored)
    depth = path.read_bytes()[PNG_DEPTH_OFFSET] if path.suffix == ".png" else 8
    assert pixels.dtype == (np.uint16 if depth == 16 else np.uint8), path
    key = image.info.get("transparency")
    actual = as_rgba(pixels)

    if image.mode == "I;16":
        assert_same(actual, with_colour_key(np.asarray(image), key), path)
    elif depth == 16:  # Pillow keeps only the high bytes of these.
        expected = np.asarray(image) if key is None else with_colour_key(image, np.array(key) >> 8)
        assert_same((actual >> 8).astype(np.uint8), as_rgba(expected), path)
    elif image.mode == "L" and key is not None:
        assert_same(actual, with_colour_key(image, key * 255 // (2**depth - 1)), path)
    else:
        assert_same(actual, np.asarray(image.convert("RGBA")), path)


def test_no_folder_is_left_out(images):
    present = {path.name for path in images.iterdir() if path.is_dir()}
    assert present == {*FOLDERS, "volume", "licences"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_pictures(twinbit, tmp_path, images, folder):
    pictures = pictures_in(images / folder)
    broken = [path for path in pictures if is_broken(path)]
    # Some share a stem, which would give them one output name.
    (tmp_path / "in").mkdir()
    for path in pictures:
        (tmp_path / "in" / f"{path.name}{path.suffix}").symlink_to(path)
    options = ["--scale", 1, "--format", "npy"]
    report = twinbit.report("resize", "in", "out", *options, status=1 if broken else 0)

    assert len(broken) == (14 if folder == "pngsuite" else 0)
    assert sorted(f["file"] for f in report["failures"]) == [f"{p.name}.png" for p in broken]
    whole = [path for path in pictures if path not in broken]
    assert files_in(tmp_path / "out") == sorted(f"{path.name}.npy" for path in whole) != []
    for path in whole:
        pixels = np.load(tmp_path / "out" / f"{path.name}.npy")
        if path.suffix == ".tif":
            assert_same(pixels, tifffile.imread(path))
        else:
            check_against_pillow(path, pixels)


def test_the_low_bytes_of_a_16_bit_png(twinbit, images):
    twin = tifffile.imread(images / "formats/photo_16bit.tif")
    assert_same(twinbit.read(images / "formats/photo_16bit.png"), twin)


def test_the_scan(twinbit, images, nibabel):
    [path] = (images / "volume").iterdir()
    assert_same(twinbit.read(path), nibabel.load(path).dataobj.get_unscaled().T)


@pytest.mark.parametrize(
    "name",
    [
        "photos/rocket.jpg",
        "photos/chelsea.png",
        "formats/flower_progressive.jpg",
        "formats/coffee_lossy.webp",
        "formats/photo_16bit.tif",
        "formats/chelsea_8bit.bmp",
        "volume/mni152_t1_small.nii.gz",
    ],
)
def test_a_truncated_file_is_refused_by_name(twinbit, tmp_path, images, name):
    data = (images / name).read_bytes()
    (tmp_path / "half").write_bytes(data[: len(data) // 2])
    assert twinbit("gray", "half", "out.npy", status=1).stderr.count("half") == 1
    assert files_in(tmp_path) == ["half"]
