"""Small cases, each of which some other product gets wrong."""

import numpy as np
import pytest
from driver import assert_same, pixels_of
from PIL import ExifTags, Image

FILTERS = ["nearest", "box", "bilinear", "hamming", "bicubic", "lanczos", "bspline", "mitchell"]
RED_BESIDE_HIDDEN_GREEN = np.uint8([[[255, 0, 0, 255], [0, 255, 0, 0]]])


def test_bicubic_edges(on_device):
    result = on_device.apply("resize", np.uint8([[0, 255], [255, 255]]), "--size", "4x3")
    assert result[1].tolist() == [128, 154, 229, 255]


@pytest.mark.parametrize(
    ("before", "size", "after"),
    [
        ([[0, 255]], "4x1", [[0, 64, 191, 255]]),
        ([[0, 11, 0, 0, 0]], "2x1", [[5, 0]]),
        ([[0, 1], [2, 1]], "1x1", [[2]]),
        ([[255, 0, 0, 0, 0, 0, 0, 0]], "2x1", [[46, 0]]),
    ],
)
def test_bilinear(on_device, before, size, after):
    result = on_device.apply("resize", np.uint8(before), "--size", size, "--filter", "bilinear")
    assert result.tolist() == after


@pytest.mark.parametrize("name", FILTERS)
def test_white_stays_white(on_device, name):
    white = np.full((941, 941), 255, np.uint8)
    result = on_device.apply("resize", white, "--size", "10x10", "--filter", name)
    assert_same(result, white[:10, :10])


@pytest.mark.parametrize("ending", [".png", ".webp", ".tif"])
def test_orientation_is_applied_and_not_written_back(twinbit, tmp_path, ending):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stored = np.uint8([[1, 2, 3], [4, 5, 6]])
    Image.fromarray(stored).save(tmp_path / f"in{ending}", exif=exif, lossless=True)
    twinbit("gray", f"in{ending}", "out.png")
    assert pixels_of(tmp_path / "out.png").tolist() == [[4, 1], [5, 2], [6, 3]]
    with Image.open(tmp_path / "out.png") as written:
        assert ExifTags.Base.Orientation not in written.getexif()
    assert_same(twinbit.read(f"in{ending}", "--ignore-orientation", "--mode", "gray"), stored)


def test_cyan_in_a_cmyk_jpeg(twinbit, tmp_path):
    Image.new("CMYK", (8, 8), (255, 0, 0, 0)).save(tmp_path / "cyan.jpg", quality=100)
    assert_same(twinbit.read("cyan.jpg"), np.full((8, 8, 3), (0, 255, 255), np.uint8))


def test_cyan_in_a_ycck_jpeg(twinbit, tmp_path):
    # Pillow writes only CMYK, inverted. These inks store the YCCK of cyan, (76, 85, 255, 255), and
    # the last byte of the Adobe marker then says how to read them.
    path = tmp_path / "cyan.jpg"
    Image.new("CMYK", (8, 8), (179, 170, 0, 0)).save(path, quality=100)
    data = bytearray(path.read_bytes())
    data[data.index(b"Adobe") + 11] = 2
    path.write_bytes(data)
    # YCbCr holds no pure red: the nearest is 254.
    assert_same(twinbit.read("cyan.jpg"), np.full((8, 8, 3), (1, 255, 255), np.uint8))


def test_sixteen_bits_stay_where_the_format_has_them(twinbit, tmp_path):
    samples = np.uint16([[0, 256, 32768, 65535]])
    Image.fromarray(samples).save(tmp_path / "in.png")
    for name in ["out.png", "out.tif", "out.pgm"]:
        twinbit("gray", "in.png", name)
        assert pixels_of(tmp_path / name).tolist() == samples.tolist()
    assert "warning" in twinbit("gray", "in.png", "out.bmp").stderr
    with Image.open(tmp_path / "out.bmp") as written:
        assert np.asarray(written.convert("L")).tolist() == [[0, 1, 128, 255]]


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_hidden_colour_does_not_bleed(on_device, tmp_path, mode):
    image = Image.fromarray(RED_BESIDE_HIDDEN_GREEN)
    if mode == "P":
        image = Image.frombytes("P", (2, 1), bytes([0, 1]))
        image.putpalette(RED_BESIDE_HIDDEN_GREEN.tobytes(), "RGBA")
    image.save(tmp_path / "in.png")
    on_device("resize", "in.png", "small.png", "--size", "1x1", "--filter", "bilinear")
    assert pixels_of(tmp_path / "small.png").tolist() == [[[255, 0, 0, 128]]]
    on_device("blur", "in.png", "soft.png", "--radius", 1)
    assert pixels_of(tmp_path / "soft.png").tolist() == [[[255, 0, 0, 128]] * 2]


def profile_of(path):
    with Image.open(path) as image:
        return image.info.get("icc_profile")


@pytest.mark.parametrize("name", ["out.jpg", "out.png", "out.webp", "out.tif"])
def test_a_profile_is_kept_but_not_on_gray(twinbit, tmp_path, images, name):
    rocket = images / "photos/rocket.jpg"
    assert profile_of(rocket)
    twinbit("resize", rocket, name, "--width", 64)
    assert profile_of(tmp_path / name) == profile_of(rocket)
    twinbit("resize", rocket, name, "--width", 64, "--mode", "gray")
    assert not profile_of(tmp_path / name)
    twinbit("gray", rocket, name)
    assert not profile_of(tmp_path / name)
