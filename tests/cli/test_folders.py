import contextlib
import os
import pty

import numpy as np
import pytest
from driver import assert_same, files_in, noise, pixels_of, save_photo
from PIL import Image

NAMES = ["a.jpeg", "b.PNG", "deep/c.webp", "deep/er/d.tif", "e.bmp"]


@pytest.fixture
def photos(tmp_path):
    for seed, name in enumerate(NAMES):
        save_photo(tmp_path / "in" / name, seed=seed)
    return tmp_path / "in"


def format_of(path):
    with Image.open(path) as image:
        return image.format


def test_a_folder_is_mirrored_in_its_own_formats(on_device, tmp_path, photos):
    save_photo(photos / "no_ending", format="PNG")
    for name in ["notes.txt", "._a.jpeg"]:
        (photos / name).write_text("no image")
    os.mkfifo(photos / "pipe")
    result = on_device("resize", "in", "new/out", "--width", 8)
    assert result.stdout == "new/out: 6 images converted, 3 other files skipped\n"
    assert result.stderr == ""
    assert files_in(tmp_path / "new/out") == [*NAMES, "no_ending"]
    for name in [*NAMES, "no_ending"]:
        assert format_of(tmp_path / "new/out" / name) == format_of(photos / name)
        assert pixels_of(tmp_path / "new/out" / name).shape == (6, 8, 3)


def test_format_changes_the_endings(twinbit, tmp_path, photos):
    twinbit("gray", "in/b.PNG", "in/scan.v2.nii.gz")
    save_photo(photos / "take.1", format="PNG")
    twinbit("gray", "in", "out", "--format", "png")
    names = ["a.png", "b.PNG", "deep/c.png", "deep/er/d.png", "e.png", "scan.v2.png", "take.1.png"]
    assert files_in(tmp_path / "out") == names
    assert {format_of(tmp_path / "out" / name) for name in names} == {"PNG"}


def test_damaged_images_are_reported_and_the_rest_go_on(twinbit, tmp_path, photos):
    (photos / "cut.png").write_bytes((photos / "b.PNG").read_bytes()[:300])
    (photos / "deep/page.jpg").write_text("<html>")
    (photos / "gone.png").symlink_to("nowhere")
    damaged = ["cut.png", "deep/page.jpg", "gone.png"]
    stderr = twinbit("gray", "in", "out", status=1).stderr
    assert [stderr.count(name) for name in damaged] == [1, 1, 1]
    assert files_in(tmp_path / "out") == NAMES

    report = twinbit.report("gray", "in", "all.npy", status=1)
    assert sorted(failure["file"] for failure in report["failures"]) == damaged
    assert (tmp_path / report["names"]).read_text().splitlines() == NAMES
    assert len(np.load(tmp_path / "all.npy")) == report["converted"] == len(NAMES)


def test_two_inputs_for_one_output_stop_all_work(twinbit, tmp_path, photos):
    save_photo(photos / "e.jpg")
    stderr = twinbit("gray", "in", "out", "--format", "png", status=1).stderr
    assert "e.bmp" in stderr and "e.jpg" in stderr
    assert not (tmp_path / "out").exists()


def test_inputs_are_never_replaced(twinbit, photos):
    before = (photos / "e.bmp").read_bytes()
    assert "replaced" in twinbit("gray", "in", "in/deep/..", status=1).stderr
    assert (photos / "e.bmp").read_bytes() == before


@pytest.mark.parametrize("output", ["in/small", "./in/deep/small/", "in/all.npy"])
def test_an_output_inside_the_input_is_not_read_again(twinbit, photos, output):
    for _ in range(2):
        report = twinbit.report("resize", photos, output, "--width", 8)
        assert (report["converted"], report["skipped"]) == (len(NAMES), 0)


def test_a_loop_of_links_is_not_followed(twinbit, tmp_path, photos):
    (photos / "deep/loop").symlink_to(photos)
    assert "loop" in twinbit("gray", "in", "out").stderr
    assert files_in(tmp_path / "out") == NAMES


def test_skip_existing(twinbit, tmp_path, photos):
    (tmp_path / "out").mkdir()
    for kept in ["out/e.bmp", "all.npy"]:
        (tmp_path / kept).write_text("before")
    report = twinbit.report("gray", "in", "out", "--skip-existing")
    assert (report["converted"], report["kept"]) == (4, 1)
    assert twinbit.report("gray", "in", "all.npy", "--skip-existing")["converted"] == 0
    assert (tmp_path / "out/e.bmp").read_text() == (tmp_path / "all.npy").read_text() == "before"
    assert twinbit.report("gray", "in", "out")["converted"] == 5


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_a_stack_is_in_order_of_name(on_device, tmp_path, threads):
    # Unequal sizes make the workers finish out of order.
    names = sorted([f"{index}.png" for index in range(40)] + ["1/x.png", "Z.png", "a.png", "é.png"])
    for index, name in enumerate(names):
        (tmp_path / "in" / name).parent.mkdir(exist_ok=True)
        Image.new("L", (900, 900) if index % 11 == 0 else (3, 3), index).save(
            tmp_path / "in" / name
        )
    on_device("resize", "in", "all.npy", "--size", "2x1", "--threads", threads)
    assert (tmp_path / "all.names.txt").read_text("utf-8").splitlines() == names
    assert_same(np.load(tmp_path / "all.npy"), np.uint8([[[i, i]] for i in range(len(names))]))


def test_results_that_do_not_stack_leave_nothing(twinbit, tmp_path, photos):
    save_photo(photos / "c_upright.png", (32, 24, 3))
    before = files_in(tmp_path)
    stderr = twinbit("resize", "in", "all.npy", "--width", 8, status=1).stderr
    assert "c_upright.png" in stderr and "--crop" in stderr
    assert files_in(tmp_path) == before


def test_a_folder_with_no_images_is_an_error(twinbit, tmp_path):
    (tmp_path / "in").mkdir()
    assert "no images" in twinbit("gray", "in", "out", status=1).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "rest", ["out.png", "out.npy --format png", "out --normalize imagenet"], ids=str
)
def test_an_output_that_cannot_be_right_is_wrong_usage(twinbit, tmp_path, photos, rest):
    twinbit("resize", "in", *rest.split(), "--width", 8, status=2)
    assert list(tmp_path.iterdir()) == [photos]


def test_an_output_folder_that_cannot_be_made_is_one_error(twinbit, tmp_path, photos):
    (tmp_path / "taken").write_text("a file")
    assert len(twinbit("gray", "in", "taken", status=1).stderr.splitlines()) == 1


def test_odd_names_stay_plain_text(twinbit, tmp_path):
    name = os.fsdecode(b"\x1b[31m\xff\n" + "세계\u009b\u202e".encode())
    shown = r"\x1b[31m\xff\x0a세계\xc2\x9b\xe2\x80\xae"
    (tmp_path / "in").mkdir()
    np.save(tmp_path / f"in/{name}.npy", noise((2, 2)))
    (tmp_path / f"in/{name}.png").write_text("no image")

    assert twinbit("gray", "in", "all.npy", status=1).stderr.count(f"in/{shown}.png") == 1
    assert (tmp_path / "all.names.txt").read_text("utf-8") == f"{shown}.npy\n"
    assert twinbit("gray", f"in/{name}.npy", f"{name}.png").stdout.startswith(f"{shown}.png: ")
    assert twinbit("gray", "in", "out", "--json", status=1).stdout.isascii()
    [failure] = twinbit.report("gray", "in", "out", status=1)["failures"]
    assert failure["file"] == "\x1b[31m\ufffd\n세계\u009b\u202e.png"
    assert files_in(tmp_path / "out") == [f"{name}.npy"]


def test_a_terminal_shows_a_progress_bar(twinbit, photos):
    screen, terminal = pty.openpty()
    twinbit("gray", "in", "out", stderr=terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # A terminal ends with an error, not with an empty read.
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert b"#] 5/5" in shown
    assert shown.endswith(b"\r\x1b[K")
