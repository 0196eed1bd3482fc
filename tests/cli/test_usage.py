import re
from pathlib import Path

import pytest
from driver import files_in, save_photo

COMMANDS = ["gray", "blur", "resize", "add", "devices", "verify", "bench", "tour"]
COMMANDS += ["ocean", "ocean info", "ocean grid", "ocean probe", "ocean float"]
COMMANDS += ["crowd", "crowd info", "crowd pose", "render", "view"]
COMMANDS += ["matmul", "paths", "text", "completion", "manual"]
MANUAL = Path(__file__).resolve().parents[2] / "docs/commands.md"


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_ends_with_an_example_and_the_manual_has_its_options(twinbit, command):
    text = twinbit(*command.split(), "--help").stdout
    heading, example = text.strip().splitlines()[-2:]
    assert heading == "Example:"
    assert example.startswith(f"  twinbit {command}")
    option = re.compile(r"--[a-z-]+")
    assert set(option.findall(text)) <= set(option.findall(MANUAL.read_text("utf-8")))


@pytest.mark.parametrize("command", [[], ["resize"]])
def test_version(twinbit, command):
    assert re.fullmatch(r"twinbit \d+\.\d+\.\d+\n", twinbit(*command, "--version").stdout)


# No input exists, so status 2 also shows that these are found before any file is read.
@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("", "resize"),
        ("grey a.png b.png", "'grey'"),
        ("gray a.png", "OUT"),
        ("gray a.png b.png c.png", "c.png"),
        ("gray a.png b.png --radius 1", "--radius"),
        ("gray a.png b.png --weights rec", "bt601, bt709, textbook"),
        ("gray a.png b.png --layout hw", "--layout"),
        ("gray a.png b.png --format gif", "--format"),
        ("gray a.png b.png --quality 0", "1 to 100"),
        ("gray a.png b.png --threads -1", "--threads"),
        ("gray a.png b.png --device gpu", "'gpu'"),
        ("gray a.png b.png --device cuda:x", "cuda:x"),
        ("blur a.png b.png", "--radius"),
        ("blur a.png b.png --radius 1 --sigma 1", "--sigma"),
        ("blur a.png b.png --radius 1 --radius 2", "--radius"),
        ("blur a.png b.png --radius -1", "'-1'"),
        ("blur a.png b.png --radius 1.5", "'1.5'"),
        ("blur a.png b.png --radius 1,", "--radius"),
        ("blur a.png b.png --radius 1,2,3,4", "X,Y,Z"),
        ("blur a.png b.png --radius 99999999999999999999", "32767"),
        ("blur a.png b.png --sigma nan", "'nan'"),
        ("blur a.png b.png --sigma 1001", "1000"),
        ("blur a.png b.png --sigma 1 --round down", "--round"),
        ("resize a.png b.png", "--width"),
        ("resize a.png b.png --width 5 --scale 2", "--width and --scale"),
        ("resize a.png b.png --width 5 --height 5", "--size"),
        ("resize a.png b.png --width 0", "'0'"),
        ("resize a.png b.png --size 640", "640x480"),
        ("resize a.png b.png --size 5x0", "--size"),
        ("resize a.png b.png --scale 0", "--scale"),
        ("resize a.png b.png --scale inf", "--scale"),
        ("resize a.png b.png --spacing 1,2", "three"),
        ("resize a.png b.png --width 5 --filter cubic", "bicubic"),
        ("resize a.png b.npy --width 5 --normalize 0.5", "MEANS:STDS"),
        ("resize a.png b.npy --width 5 --normalize 0.5:0", "deviation"),
        ("resize a.png b.npy --width 5 --normalize 1,2,3:1,2", "3 means"),
        ("resize a.png b.npy --width 5 --normalize 1e99:1", "float32"),
        ("add a.npy b.npy", "OUT"),
        ("add a.npy b.npy sum.png", ".npy"),
        ("ocean", "info, grid, probe, float"),
        ("ocean sail a.toml", "'sail'"),
        ("ocean info", "twinbit ocean info --help"),
        ("ocean grid a.toml b.jpg", ".npy, .png or .glb"),
        ("ocean grid a.toml b.npy --area 0,0,1", "X0,Z0,X1,Z1"),
        ("ocean grid a.toml b.png --area 0,0,-1,1", "X1 is past X0"),
        ("ocean grid a.toml b.glb --size 9x1", "2x2"),
        ("ocean grid a.toml b.npy --size 99999x99999", "at most"),
        ("ocean grid a.toml b.npy --time 1e9", "limit"),
        ("ocean grid a.toml b.npy --time nan", "'nan'"),
        ("ocean probe a.toml b.csv c.png", ".csv or .npy"),
        ("ocean float a.toml b.csv", "--duration"),
        ("ocean float a.toml b.csv --duration -1", "below 0"),
        ("ocean float a.toml b.csv --duration 1 --step 0", "--step"),
        ("ocean float a.toml b.csv --duration 1 --step 1/0", "--step"),
        ("ocean float a.toml b.csv --duration 1 --plot c.png", ".svg"),
        ("verify --cases many", "--cases"),
        ("bench --only nothing", "--only"),
    ],
)
def test_wrong_usage(twinbit, tmp_path, line, named):
    result = twinbit(*line.split(), status=2)
    assert named in result.stderr
    assert result.stdout == ""
    assert files_in(tmp_path) == []


def test_a_missing_input_is_named(twinbit):
    assert "absent.png: No such file" in twinbit("gray", "absent.png", "b.png", status=1).stderr


@pytest.mark.parametrize(
    ("rest", "status", "named"),
    [
        ("out.gif", 2, ".png"),
        ("out.png --format jpeg", 2, "--format"),
        (".", 2, "folder"),
        ("out.png --normalize imagenet", 2, ".npy"),
        ("absent/out.png", 1, "absent"),
    ],
)
def test_a_bad_output_is_reported_before_the_input_is_read(twinbit, tmp_path, rest, status, named):
    (tmp_path / "damaged.png").write_text("no image")
    stderr = twinbit("resize", "damaged.png", *rest.split(), "--width", 5, status=status).stderr
    assert named in stderr
    assert "damaged" not in stderr


def test_the_option_wins_over_the_variable_and_a_missing_device_is_an_error(twinbit, tmp_path):
    save_photo(tmp_path / "in.png")
    twinbit.environment["TWINBIT_DEVICE"] = "cuda:99"
    assert "cuda" in twinbit("gray", "in.png", "out.png", status=1).stderr.lower()
    assert files_in(tmp_path) == ["in.png"]
    report = twinbit.report("gray", "in.png", "out.png", "--device", "reference")
    assert report["device"] == "reference"


def test_auto_does_not_start_cuda(twinbit, tmp_path):
    save_photo(tmp_path / "in.png")
    twinbit.environment["LD_DEBUG"] = "libs"
    loaded = twinbit("gray", "in.png", "out.png").stderr
    assert "libc.so" in loaded
    assert "libcuda" not in loaded
    assert "libvulkan" not in loaded


def test_a_report_that_cannot_be_written_is_a_failure(twinbit):
    with open("/dev/full", "w") as full:
        assert "standard output" in twinbit("devices", status=1, stdout=full).stderr
