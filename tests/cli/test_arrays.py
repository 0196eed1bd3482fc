"""Layouts and element types of .npy files."""

import numpy as np
import pytest
from driver import assert_same, assert_within, noise, pixels_of, save_photo


@pytest.mark.parametrize("job", ["gray", "blur --radius 2", "blur --sigma 1", "resize --size 9x7"])
def test_every_layout_gives_the_pixels_of_hwc(on_device, job):
    command, *options = job.split()
    batch = noise((3, 13, 22, 4))
    expected = np.stack([result for _, result in on_device.apply_all(command, batch, *options)])
    for layout, arrange in {
        "nhwc": lambda images: images,
        "nchw": lambda images: images.transpose(0, 3, 1, 2),
        "chw": lambda images: images[0].transpose(2, 0, 1),
    }.items():
        result = on_device.apply(command, arrange(batch), *options, "--layout", layout)
        assert_same(result, arrange(expected), layout)


def test_a_planar_array_is_written_as_a_picture(twinbit, tmp_path):
    array = noise((5, 8, 3))
    np.save(tmp_path / "planar.npy", array.transpose(2, 0, 1).copy())
    twinbit("resize", "planar.npy", "out.png", "--scale", 1, "--layout", "chw")
    assert_same(pixels_of(tmp_path / "out.png"), array)


def test_a_layout_does_not_change_a_picture_file(twinbit, tmp_path):
    save_photo(tmp_path / "in.png")
    result = twinbit("resize", "in.png", "out.png", "--scale", 1, "--layout", "chw")
    assert "--layout" in result.stderr
    assert_same(pixels_of(tmp_path / "out.png"), pixels_of(tmp_path / "in.png"))


def test_a_shape_that_does_not_fit_the_layout_is_named(twinbit, tmp_path):
    np.save(tmp_path / "in.npy", noise((3, 20, 30)))
    assert "(3, 20, 30)" in twinbit("gray", "in.npy", "out.npy", status=1).stderr


def test_labels_of_any_integer_type_keep_their_type_and_values(on_device):
    arrays = [
        np.array([[0, 1], [2, label]], dtype)
        for dtype, labels in {
            np.int8: [-128, 127],
            np.int32: [255, -32768, 65535, -(2**24)],
            np.uint32: [256, 2**24],
            np.int64: [3, 70001],
            np.uint64: [2**24 - 1],
        }.items()
        for label in labels
    ]
    for array, result in on_device.apply_all("resize", arrays, "--scale", 2, "--filter", "nearest"):
        assert_same(result, array.repeat(2, 0).repeat(2, 1))


@pytest.mark.parametrize("working_type", [np.uint8, np.int16, np.uint16])
def test_wide_integers_are_worked_in_the_type_that_holds_them(twinbit, working_type):
    array = noise((70, 90), working_type)
    expected = twinbit.apply("resize", array, "--width", 100).astype(np.int64)
    assert_same(twinbit.apply("resize", array.astype(np.int64), "--width", 100), expected)


def test_results_are_rounded_and_saturated_to_the_files_type(twinbit):
    large = np.array([[100000, 100001, 100001]], np.int32)
    assert twinbit.apply("blur", large, "--radius", 1).tolist() == [[100001, 100001, 100001]]
    edge = np.array([[-128, -128, 127, 127]], np.int8)
    overshoot = twinbit.apply("resize", edge.astype(np.int16), "--size", "16x1")
    assert overshoot.max() > 127
    expected = overshoot.clip(-128, 127).astype(np.int8)
    assert_same(twinbit.apply("resize", edge, "--size", "16x1"), expected)


def test_wide_integers_can_become_a_picture(twinbit, tmp_path):
    array = noise((5, 8, 3))
    np.save(tmp_path / "in.npy", array.astype(np.int64))
    twinbit("resize", "in.npy", "out.png", "--scale", 1)
    assert_same(pixels_of(tmp_path / "out.png"), array)


def test_normalize_takes_wide_integers_at_a_full_scale_of_one(twinbit):
    result = twinbit.apply("resize", np.int32([[1, 201]]), "--scale", 1, "--normalize", "1:2")
    assert_same(result, np.float32([[[0, 100]]]))


@pytest.mark.parametrize(("value", "warns"), [(1.0, False), (0.1, True)])
def test_float64_warns_only_if_it_is_rounded(twinbit, tmp_path, value, warns):
    np.save(tmp_path / "in.npy", np.array([[0, value]]))
    assert ("float32" in twinbit("blur", "in.npy", "out.npy", "--radius", 1).stderr) == warns
    result = np.load(tmp_path / "out.npy")
    assert result.dtype == np.float64
    assert_within(result, np.full((1, 2), value / 2), 1e-8)


@pytest.mark.parametrize("value", [np.int32(2**24 + 1), np.uint64(2**64 - 1), np.float64(1e300)])
def test_values_that_no_type_holds_are_refused(twinbit, tmp_path, value):
    np.save(tmp_path / "in.npy", np.full((2, 2), value))
    message = twinbit("blur", "in.npy", "out.npy", "--radius", 1, status=1).stderr
    assert value.dtype.name in message
    assert not (tmp_path / "out.npy").exists()
