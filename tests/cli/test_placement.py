"""Where work runs: splits, what the reports say of it, and the cache of speeds."""

import os
import pty
import re

import numpy as np
import pytest
from conftest import ROOT
from driver import assert_same, noise, save_photo

SPLIT = ["--device", "cpu+reference"]
BLUR = ["blur", "in.npy", "out.npy", "--radius", 2]


@pytest.fixture(autouse=True)
def image(tmp_path):
    np.save(tmp_path / "in.npy", noise((400, 300, 3)))


@pytest.mark.parametrize(
    "job",
    [
        BLUR,
        ["gray", "in.npy", "out.png"],
        ["resize", "in.npy", "out.npy", "--width", 170],
        ["add", "a.npy", "a.npy", "out.npy"],
        ["matmul", "a.npy", "a.npy", "out.npy"],
        ["ocean", "grid", ROOT / "examples/scenes/wave.toml", "out.npy", "--size", "64x64"],
        ["crowd", "pose", "figure", "out.npy", "--clip", 0, "--times", "times.npy"],
    ],
    ids=lambda job: job[0],
)
def test_a_split_gives_the_same_bits_and_names_both_devices(twinbit, tmp_path, job):
    np.save(tmp_path / "a.npy", noise((300, 300), np.float32))
    np.save(tmp_path / "times.npy", np.linspace(0, 1, 300))
    report = twinbit.report(*job, *SPLIT, "--shares", "1,1")
    assert report["device"] == "cpu+reference"
    assert report["hash"] == twinbit.report(*job, "--device", "cpu")["hash"]


def test_reports_name_only_the_devices_that_worked(twinbit, tmp_path):
    assert twinbit(*BLUR, *SPLIT, "--shares", "0,1").stdout.endswith(", on reference\n")
    save_photo(tmp_path / "photos/a.png")
    assert (
        twinbit.report("gray", "photos", "out", *SPLIT, "--shares", "0,1")["device"] == "reference"
    )


def test_explain_gives_estimates_and_shares(twinbit):
    lines = twinbit(*BLUR, *SPLIT, "--shares", "1,3", "--explain").stderr.splitlines()
    assert all(line.startswith("twinbit: explain: blur: ") for line in lines)
    estimate = r"estimate for (\S+): [\d.]+ m?s, with transfers [\d.]+ m?s and start-up"
    assert re.findall(estimate, "".join(lines)) == ["cpu", "reference", "cpu+reference"]
    assert "ran on cpu (25%) and reference (75%)" in lines[-1]


@pytest.mark.parametrize(("device", "reason"), [("cpu", "was named"), ("auto", "too small")])
def test_explain_says_why_it_weighs_no_gpu(twinbit, device, reason):
    result = twinbit(*BLUR, "--device", device, "--explain")
    assert reason in result.stderr
    assert ("estimate for cpu" in result.stderr) == (device == "auto")
    assert "explain" not in result.stdout


def test_explain_folds_a_folder(twinbit, tmp_path):
    for index in range(20):
        save_photo(tmp_path / f"photos/{index}.png")
    lines = twinbit("gray", "photos", "out", "--explain").stderr.splitlines()
    assert len(lines) == 4
    assert "gray: 20 calls ran on cpu" in lines[-1]


@pytest.mark.parametrize(
    "options",
    [
        ["--shares", "1"],
        [*SPLIT, "--shares", "1,2,3"],
        [*SPLIT, "--shares", "0,0"],
        [*SPLIT, "--shares", "2,-1"],
        [*SPLIT, "--shares", "1,"],
        ["--device", "cpu+"],
        ["--device", "cpu+cpu"],
        ["--device", "cpu+auto"],
        *(["--memory-limit", size] for size in ["0", "M", "-1M", "1X", "1iB", "1MM", "9999999T"]),
    ],
)
def test_a_wrong_option_is_named(twinbit, options):
    assert options[-2] in twinbit(*BLUR, *options, status=2).stderr


@pytest.mark.parametrize("size", ["2048", "2048B", "2k", "2KB", "2kib", "0.001953125MiB"])
def test_the_spellings_of_a_memory_limit(twinbit, size):
    assert "room for 2048;" in twinbit(*BLUR, "--memory-limit", size, status=1).stderr


def gpu_libraries_sought(twinbit, *options):
    twinbit.environment["LD_DEBUG"] = "libs"
    with twinbit.start(*options) as process:
        return set(re.findall(r"find library=(libcuda|libvulkan)\.", process.communicate()[1]))


def test_a_thumbnail_opens_no_gpu(twinbit, tmp_path):
    if not gpu_libraries_sought(twinbit, "devices"):
        pytest.skip("no GPU back end was built")
    photo = save_photo(tmp_path / "photo.jpg", (3000, 4000, 3))
    assert not gpu_libraries_sought(twinbit, "resize", photo, "small.jpg", "--fit", "256x256")
    assert (tmp_path / "small.jpg").exists()


@pytest.mark.parametrize("harm", ["cut", "rubbish", "empty", "folder", "unwritable", "homeless"])
def test_a_bad_cache_is_harmless(twinbit, tmp_path, harm):
    twinbit.environment["XDG_CACHE_HOME"] = str(tmp_path / "cache")
    twinbit(*BLUR, *SPLIT)
    expected = np.load(tmp_path / "out.npy")
    (cache,) = tmp_path.glob("cache/twinbit/speeds-*.txt")
    damaged = {"cut": cache.read_bytes()[:30], "rubbish": noise((999,)).tobytes(), "empty": b""}
    cache.unlink()
    if harm in damaged:
        cache.write_bytes(damaged[harm])
    elif harm == "folder":
        cache.mkdir()
    elif harm == "unwritable":
        twinbit.environment["XDG_CACHE_HOME"] = str(tmp_path / "in.npy")
    else:
        del twinbit.environment["XDG_CACHE_HOME"]
        twinbit.environment.pop("HOME", None)
    assert twinbit(*BLUR, *SPLIT).stderr == ""
    assert_same(np.load(tmp_path / "out.npy"), expected)
    if harm in damaged:
        assert b"\ncpu " in cache.read_bytes()


def test_progress_shows_on_a_terminal_and_is_erased(twinbit):
    screen, terminal = pty.openpty()
    twinbit(*BLUR, "--memory-limit", "64K", stderr=terminal)
    os.write(terminal, b"$")
    shown = b""
    while not shown.endswith(b"$"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert re.search(rb"working \[[#.]+\] \d+%", shown)
    assert shown.endswith(b"\r\x1b[K$")
