"""Reading and writing, with Pillow, NumPy and nibabel on the other side."""

import errno
import os
import warnings

import numpy as np
import pytest
from PIL import Image, ImageCms

import twinbit


@pytest.mark.parametrize("ending", ["png", "tif", "bmp", "ppm", "webp"])
def test_pillow_reads_what_we_write_and_the_reverse(photo, tmp_path, ending):
    path = tmp_path / f"photo.{ending}"
    twinbit.write_image(path, np.asfortranarray(photo), quality=100)
    assert np.array_equal(Image.open(path), photo)
    Image.fromarray(photo[::-1]).save(path, lossless=True)
    assert np.array_equal(twinbit.read_image(path), photo[::-1])


def test_any_kind_of_image_and_of_name(photo, tmp_path):
    name = os.fsencode(tmp_path) + b"/\xff.dat"
    twinbit.write_image(name, Image.fromarray(photo).quantize(8), format="png")
    assert twinbit.read(name).format == "png"
    assert np.array_equal(
        twinbit.read_image(name), Image.fromarray(photo).quantize(8).convert("RGB")
    )
    twinbit.write_image(tmp_path / "a.png", photo.transpose(2, 0, 1), layout="chw")
    assert np.array_equal(Image.open(tmp_path / "a.png"), photo)
    twinbit.write_image(tmp_path / "a.npy", np.eye(3))
    assert np.array_equal(np.load(tmp_path / "a.npy"), np.eye(3))


def test_the_profile_and_the_orientation(photo, tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(photo).save(tmp_path / "a.jpg", icc_profile=profile, exif=exif)
    assert twinbit.read_image(tmp_path / "a.jpg", apply_orientation=False).shape == (37, 53, 3)
    twinbit.write_image(tmp_path / "b.png", twinbit.read(tmp_path / "a.jpg"))
    twinbit.write_image(tmp_path / "c.png", twinbit.blur(Image.open(tmp_path / "b.png"), 1))
    written = Image.open(tmp_path / "c.png")
    assert written.size == (37, 53) and written.info["icc_profile"] == profile


def test_a_resized_scan_lies_in_the_same_place(rng, tmp_path):
    nibabel = pytest.importorskip("nibabel")
    voxels = rng.integers(-1000, 1000, (8, 6, 4), np.int16)
    nibabel.save(nibabel.Nifti1Image(voxels, np.diag([1, 2, 3, 1])), tmp_path / "a.nii")
    scan = twinbit.read(tmp_path / "a.nii")
    assert np.array_equal(scan.pixels, voxels.T) and scan.scan.spacing_mm == [1, 2, 3]
    small = twinbit.resize(scan.pixels, (2, 3, 4), layout=scan.layout)
    header = scan.scan.after_resize(scan.pixels.shape, small.shape)
    twinbit.write_image(tmp_path / "b.nii.gz", small, layout="dhw", scan=header)
    written = nibabel.load(tmp_path / "b.nii.gz")
    assert written.header.get_zooms() == (4, 4, 3)
    assert written.affine[:3, 3].tolist() == [1.5, 1, 0]


def test_errors_of_the_file_system(photo, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.png"):
        twinbit.read_image(tmp_path / "absent.png")
    with pytest.raises(IsADirectoryError):
        twinbit.read_image(tmp_path)
    with pytest.raises(FileNotFoundError, match="folder"):
        twinbit.write_image(tmp_path / "absent/a.png", photo)
    with pytest.raises(OSError) as raised:
        twinbit.read_image(tmp_path / ("a" * 300))
    assert raised.value.errno == errno.ENAMETOOLONG
    with pytest.raises(ValueError, match="null"):
        twinbit.write_image(f"{tmp_path}/a\0.png", photo)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("error", [twinbit.FormatError, OSError, ValueError])
def test_a_damaged_file(photo, tmp_path, error):
    path = tmp_path / os.fsdecode(b"\xff.png")
    twinbit.write_image(path, photo)
    os.truncate(path, 100)
    with pytest.raises(error, match="truncated"):
        twinbit.read_image(path)


def test_what_is_left_out_is_a_warning(photo, tmp_path):
    page = Image.fromarray(photo)
    page.save(tmp_path / "a.tif", save_all=True, append_images=[page.resize((5, 5))])
    with pytest.warns(RuntimeWarning, match="page"):
        twinbit.read_image(tmp_path / "a.tif")
    with warnings.catch_warnings(), pytest.raises(RuntimeWarning):
        warnings.simplefilter("error")
        twinbit.read_image(tmp_path / "a.tif")
