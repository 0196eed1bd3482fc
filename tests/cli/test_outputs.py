"""What one file's conversion writes, reports and leaves behind."""

import resource
import signal

import numpy as np
import pytest
from driver import assert_same, assert_within, files_in, noise, pixels_of, save_photo
from PIL import Image


@pytest.fixture
def photo(tmp_path):
    return save_photo(tmp_path / "in.png")


@pytest.mark.parametrize("name", ["out.png", "out.TIFF", "out.bmp", "out.ppm"])
def test_lossless_formats(twinbit, tmp_path, photo, name):
    result = twinbit("resize", photo, name, "--scale", 1)
    assert (result.stdout, result.stderr) == (f"{name}: 32x24, 3 channels of uint8, on cpu\n", "")
    assert_same(pixels_of(tmp_path / name), pixels_of(photo))


@pytest.mark.parametrize(("options", "quality"), [([], 90), (["--quality", 35], 35)])
def test_jpeg_quality_is_pillows(twinbit, tmp_path, photo, options, quality):
    twinbit("resize", photo, "out.jpg", "--scale", 1, *options)
    save_photo(tmp_path / "pillow.jpg", quality=quality)
    with Image.open(tmp_path / "out.jpg") as ours, Image.open(tmp_path / "pillow.jpg") as pillows:
        assert ours.quantization == pillows.quantization


def test_alpha_in_a_jpeg_is_laid_on_white_with_a_warning(twinbit, tmp_path):
    Image.new("RGBA", (8, 8), (0, 0, 0, 51)).save(tmp_path / "in.png")
    assert "white" in twinbit("resize", "in.png", "out.jpg", "--scale", 1).stderr
    assert_within(pixels_of(tmp_path / "out.jpg"), np.full((8, 8, 3), 204), 1)


def test_inputs_are_known_by_content_and_format_names_the_output(twinbit, tmp_path, photo):
    twinbit("gray", photo.rename(tmp_path / "really_png.jpg"), "out.dat", "--format", "jpg")
    with Image.open(tmp_path / "out.dat") as written:
        assert (written.format, written.size) == ("JPEG", (32, 24))


def test_an_output_is_replaced_unless_skip_existing(twinbit, tmp_path, photo):
    (tmp_path / "out.png").write_text("before")
    assert twinbit.report("gray", photo, "out.png", "--skip-existing")["kept"]
    assert (tmp_path / "out.png").read_text() == "before"
    assert not twinbit.report("gray", photo, "out.png")["kept"]
    assert pixels_of(tmp_path / "out.png").shape == (24, 32)


def test_a_file_can_be_its_own_output(twinbit, photo):
    twinbit("resize", photo, photo, "--width", 8)
    assert pixels_of(photo).shape == (6, 8, 3)


def test_the_report_has_the_references_hash(on_device, photo):
    job = ["resize", photo, "out.png", "--width", 8]
    report = on_device.report(*job)
    assert report["device"].startswith(on_device.environment["TWINBIT_DEVICE"])
    assert (report["shape"], report["type"], report["warnings"]) == ([6, 8, 3], "uint8", [])
    assert report["hash"] == on_device.report(*job, "--device", "reference")["hash"]
    assert report["hash"] != on_device.report(*job, "--filter", "box")["hash"]


def test_a_bad_input_leaves_what_was_there(twinbit, tmp_path, photo):
    photo.write_bytes(photo.read_bytes()[:500])
    (tmp_path / "out.png").write_text("before")
    assert "in.png" in twinbit("gray", photo, "out.png", status=1).stderr
    assert files_in(tmp_path) == ["in.png", "out.png"]
    assert (tmp_path / "out.png").read_text() == "before"


def fill_the_disk_early():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


@pytest.mark.parametrize(
    ("source", "name"), [("in/a.npy", "out.png"), ("in/a.npy", "out.jpg"), ("in", "out.npy")]
)
def test_a_full_disk_leaves_what_was_there(twinbit, tmp_path, source, name):
    (tmp_path / "in").mkdir()
    np.save(tmp_path / "in/a.npy", noise((200, 200)))
    (tmp_path / name).write_text("before")
    assert name in twinbit("gray", source, name, status=1, preexec_fn=fill_the_disk_early).stderr
    assert files_in(tmp_path) == ["in/a.npy", name]
    assert (tmp_path / name).read_text() == "before"


def test_ctrl_c_leaves_what_was_there(twinbit, tmp_path):
    # Each input warns once it is in the stack. The warnings are more than a pipe holds, so the
    # command cannot end before it is interrupted.
    (tmp_path / "in").mkdir()
    for index in range(600):
        np.save(tmp_path / f"in/{index:0200}.npy", np.full((4, 4), 0.1))
    (tmp_path / "out.npy").write_text("before")
    before = files_in(tmp_path)

    def as_on_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with twinbit.start(
        "gray", "in", "out.npy", preexec_fn=as_on_a_terminal, pipesize=4096
    ) as process:
        assert "warning" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == -signal.SIGINT
    assert files_in(tmp_path) == before
    assert (tmp_path / "out.npy").read_text() == "before"
