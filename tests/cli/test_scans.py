"""A resized scan must lie in the same place, with the same values, as nibabel sees it."""

import numpy as np
import pytest
from driver import assert_same, assert_within, noise, save_photo
from scipy import ndimage

# Voxels of 0.8 x 1.5 x 3 mm, mirrored in x and tilted about it.
OBLIQUE = np.array([[-0.8, 0, 0, 30], [0, 1.2, -1.8, -41], [0, 0.9, 2.4, 7], [0, 0, 0, 1]])
SHAPE = (40, 30, 20)


def world_positions(affine, shape):
    return np.moveaxis(np.indices(shape), 0, -1) @ affine[:3, :3].T + affine[:3, 3]


def hounsfield(positions):
    """Linear in space, so that any shift of the scan shows in its values."""
    return positions @ [9.0, -7.0, 5.0] + 100


@pytest.fixture
def save_scan(nibabel, tmp_path):
    def save(name, voxels, slope=None, intercept=None):
        scan = nibabel.Nifti1Image(voxels, OBLIQUE, dtype=voxels.dtype)
        scan.set_qform(OBLIQUE, "scanner")
        scan.header.set_xyzt_units("mm")
        scan.header.set_slope_inter(slope, intercept)
        scan.to_filename(tmp_path / name)

    return save


@pytest.mark.parametrize(
    ("options", "shape", "spacing"),
    [
        ("--spacing 1", (32, 45, 60), (1, 1, 1)),
        ("--spacing 2,1.5,2.5", (16, 30, 24), (2, 1.5, 2.5)),
        ("--spacing 1 --crop 21x20x31", (21, 20, 31), (1, 1, 1)),
        ("--size 50x20x25", (50, 20, 25), (0.64, 2.25, 2.4)),
        ("--scale 0.5", (20, 15, 10), (1.6, 3, 6)),
    ],
)
def test_values_stay_at_their_places(on_device, nibabel, save_scan, options, shape, spacing):
    stored = (hounsfield(world_positions(OBLIQUE, SHAPE)) + 1024) * 8
    save_scan("ct.nii.gz", stored.round().astype(np.int16), slope=0.125, intercept=-1024)
    on_device("resize", "ct.nii.gz", "iso.nii.gz", *options.split())

    scan = nibabel.load(on_device.folder / "iso.nii.gz")
    assert (scan.shape, scan.get_data_dtype()) == (shape, np.int16)
    assert (scan.dataobj.slope, scan.dataobj.inter) == (0.125, -1024)
    assert scan.header.get_zooms() == pytest.approx(spacing)
    inside = (slice(4, -4),) * 3  # The filter is cut short at the faces.
    for affine in (scan.get_sform(), scan.get_qform()):
        expected = hounsfield(world_positions(affine, shape))
        # A shift of a tenth of a millimetre would be past this.
        assert_within(scan.get_fdata()[inside], expected[inside], 0.45)


def test_a_real_scan_to_one_millimetre(on_device, nibabel, images):
    path = images / "volume/mni152_t1_small.nii.gz"
    on_device("resize", path, "iso.nii.gz", "--spacing", 1, "--filter", "bilinear")
    before, after = nibabel.load(path), nibabel.load(on_device.folder / "iso.nii.gz")
    assert (after.shape, after.get_data_dtype()) == ((157, 184, 154), np.uint8)
    to_old_voxels = np.linalg.inv(before.affine) @ after.affine
    expected = ndimage.affine_transform(
        before.get_fdata(), to_old_voxels, output_shape=after.shape, order=1, mode="nearest"
    )
    # Three passes, each of which rounds by half a step.
    assert_within(after.get_fdata(), expected, 1.51 * before.dataobj.slope)


def test_nearest_keeps_labels(on_device, nibabel, save_scan):
    labels = np.int32([0, 17, 2035, 70001])[noise(SHAPE) % 4]
    save_scan("labels.nii", labels)
    on_device("resize", "labels.nii", "out.nii", "--spacing", "0.4,1.5,1", "--filter", "nearest")
    result = np.asarray(nibabel.load(on_device.folder / "out.nii").dataobj)
    assert_same(result, labels.repeat(2, axis=0).repeat(3, axis=2))


def test_blur_keeps_the_header_and_takes_x_first(on_device, nibabel, save_scan):
    voxels = noise(SHAPE, np.float32).astype(np.float64)
    save_scan("in.nii", voxels)
    on_device("blur", "in.nii", "out.nii", "--radius", "2,0,1", "--border", "replicate")
    scan = nibabel.load(on_device.folder / "out.nii")
    assert scan.get_data_dtype() == np.float64
    assert_within(scan.affine, OBLIQUE, 1e-6)
    assert_within(scan.get_fdata(), ndimage.uniform_filter(voxels, (5, 1, 3), mode="nearest"), 1e-6)


def test_spacing_needs_a_scan(twinbit, tmp_path):
    save_photo(tmp_path / "photo.png")
    assert "NIfTI" in twinbit("resize", "photo.png", "out.png", "--spacing", 1, status=1).stderr


def test_an_absurd_spacing_is_refused(twinbit, save_scan):
    save_scan("in.nii", noise(SHAPE))
    result = twinbit("resize", "in.nii", "out.nii", "--spacing", "1e-300", status=1)
    assert "--spacing" in result.stderr


def test_dicom_points_to_dcm2niix(twinbit, tmp_path):
    (tmp_path / "slice.dcm").write_bytes(bytes(128) + b"DICM" + bytes(400))
    assert "dcm2niix" in twinbit("gray", "slice.dcm", "out.png", status=1).stderr
