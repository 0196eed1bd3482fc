"""bench --plot."""

from xml.etree import ElementTree

import pytest
from driver import files_in

PANELS = ["gray", "blur", "resize", "add", "matmul", "sea", "crowd"]
SVG = "{http://www.w3.org/2000/svg}"


def test_every_operation_is_drawn_on_every_device(twinbit, tmp_path):
    devices = [d["name"] for d in twinbit.report("devices")["devices"] if d["usable"]]
    gpus = devices[2:]
    report = twinbit.report("bench", "--plot", "--quick", "--device", ",".join(devices))
    assert report["same_bits"]
    assert files_in(tmp_path) == [report["picture"]] == ["bench.svg"]

    on_gpus = [(gpu, transfers) for gpu in gpus for transfers in (False, True)]
    for key, tracks in {
        "curves": [("cpu", False), ("reference", False), *on_gpus],
        "break_even": on_gpus,
    }.items():
        found = [(row["work"], row["device"], row["with_transfers"]) for row in report[key]]
        assert found == [(work, *track) for work in PANELS for track in tracks]

    picture = ElementTree.parse(tmp_path / "bench.svg").getroot()
    drawn = [len(line.get("points").split()) for line in picture.iter(SVG + "polyline")]
    assert drawn == [len(curve["ms"]) for curve in report["curves"]]


def test_a_cpu_alone_is_drawn_and_says_so(twinbit, tmp_path):
    options = ("--quick", "--only", "add", "--device", "cpu")
    assert "No GPU was timed" in twinbit("bench", "--plot", "add.svg", *options).stdout
    picture = ElementTree.parse(tmp_path / "add.svg").getroot()
    assert len(list(picture.iter(SVG + "polyline"))) == 1
    assert "No GPU was timed" in "".join(picture.itertext())


@pytest.mark.parametrize(("slowest", "largest"), [(1e-9, 256), (1e9, 2**18)])
def test_a_curve_ends_at_a_slow_point_or_the_largest_size(twinbit, slowest, largest):
    options = ("--quick", "--only", "add", "--device", "cpu", "--slowest", slowest)
    (curve,) = twinbit.report("bench", "--plot", *options)["curves"]
    assert curve["sizes"] == [2**power for power in range(8, largest.bit_length())]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--plot", "a.png"], 2, ".svg"),
        (["--plot", "--only", "volume"], 2, "no panel"),
        (["--plot", "--slowest", 0], 2, "--slowest"),
        (["--plot", "missing/a.svg"], 1, "missing"),
        (["a.svg"], 2, "--plot"),
        (["--slowest", 5], 2, "--plot"),
    ],
)
def test_bad_options_are_refused(twinbit, tmp_path, arguments, status, cause):
    assert cause in twinbit("bench", *arguments, status=status).stderr
    assert files_in(tmp_path) == []
