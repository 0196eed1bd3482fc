"""Arrays that stay in their .npy files, and are worked through in ranges."""

import os
import pty
import re
import resource
import signal
import subprocess
import sys

import numpy as np
import pytest
from driver import files_in, noise

LIMIT = ["--memory-limit", "200K"]
FORMS = {
    "plain": lambda array: array,
    "fortran": np.asfortranarray,
    "big-endian": lambda array: array.astype(array.dtype.newbyteorder(">")),
}


def assert_same_in_ranges(twinbit, command, inputs, *options):
    whole = twinbit.report(command, *inputs, "out.npy", *options)
    expected = (twinbit.folder / "out.npy").read_bytes()
    (twinbit.folder / "out.npy").unlink()
    assert twinbit.report(command, *inputs, "out.npy", *options, *LIMIT) == whole
    assert (twinbit.folder / "out.npy").read_bytes() == expected
    assert files_in(twinbit.folder) == [*inputs, "out.npy"]
    explained = twinbit(command, *inputs, "out.npy", *options, *LIMIT, "--explain").stderr
    assert re.search(r"in \d+ ranges", explained)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("job", "shape", "dtype"),
    [
        ("gray", (300, 200, 4), np.uint16),
        ("gray --layout nchw", (3, 3, 200, 150), np.uint8),
        ("blur --radius 2 --layout dhw", (40, 90, 70), np.int16),
        ("blur --sigma 1.5 --layout chw", (3, 200, 150), np.float64),
        ("resize --scale 0.7 --layout dhw", (40, 90, 70), np.int8),
        ("resize --width 90 --crop 80x80 --mode rgb --normalize imagenet", (400, 300), np.uint8),
    ],
)
def test_an_image_in_ranges_equals_one_in_memory(on_device, tmp_path, job, shape, dtype, form):
    np.save(tmp_path / "in.npy", FORMS[form](noise(shape, dtype)))
    command, *options = job.split()
    assert_same_in_ranges(on_device, command, ["in.npy"], *options)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("command", "shape"), [("add", (300, 120)), ("matmul", (120, 500))])
def test_arithmetic_in_ranges_equals_that_in_memory(on_device, tmp_path, command, shape, form):
    np.save(tmp_path / "a.npy", noise((300, 120), np.float32, seed=1))
    np.save(tmp_path / "b.npy", FORMS[form](noise(shape, np.float32)))
    assert_same_in_ranges(on_device, command, ["a.npy", "b.npy"])


def test_the_output_may_be_the_input(twinbit, tmp_path):
    np.save(tmp_path / "in.npy", noise((900, 500)))
    twinbit("blur", "in.npy", "whole.npy", "--radius", 3)
    twinbit("blur", "in.npy", "in.npy", "--radius", 3, *LIMIT)
    assert (tmp_path / "in.npy").read_bytes() == (tmp_path / "whole.npy").read_bytes()


def test_a_pipe_gets_the_whole_array_and_a_warning(twinbit, tmp_path):
    np.save(tmp_path / "in.npy", noise((90, 50)))
    job = ["gray", "in.npy", "/dev/stdout", "--format", "npy"]
    result = twinbit(*job, *LIMIT, encoding=None)
    assert result.stdout.startswith((tmp_path / "in.npy").read_bytes())
    assert b"held whole" in result.stderr


def peak_mib(twinbit, *arguments):
    """By way of a small parent, as a process starts with its parent's peak."""
    parent = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", parent, twinbit.binary, *map(str, arguments)]
    environment = twinbit.environment | {"ASAN_OPTIONS": "quarantine_size_mb=0"}
    output = subprocess.check_output(command, cwd=twinbit.folder, env=environment)
    return int(output.split()[-1]) / 1024


def test_a_volume_is_blurred_in_less_memory_than_it_fills(twinbit, tmp_path):
    np.save(tmp_path / "tiny.npy", noise((4, 4, 4)))
    np.save(tmp_path / "in.npy", np.tile(noise((8, 500, 1024)), (16, 2, 1)))  # 125 MiB
    options = ["--radius", 1, "--layout", "dhw", "--device", "cpu", "--threads", 2, "--json"]
    idle = peak_mib(twinbit, "blur", "tiny.npy", "out.npy", *options)
    whole = peak_mib(twinbit, "blur", "in.npy", "whole.npy", *options)
    limited = peak_mib(twinbit, "blur", "in.npy", "out.npy", *options, "--memory-limit", "16M")
    assert whole - idle > 200
    assert limited - idle < 64
    assert (tmp_path / "out.npy").read_bytes() == (tmp_path / "whole.npy").read_bytes()


def test_a_full_disk_leaves_what_was_there(twinbit, tmp_path):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    np.save(tmp_path / "in.npy", noise((900, 500)))
    (tmp_path / "out.npy").write_text("before")
    result = twinbit("gray", "in.npy", "out.npy", *LIMIT, status=1, preexec_fn=fill_the_disk)
    assert result.stderr == "twinbit: error: cannot write out.npy: File too large\n"
    assert files_in(tmp_path) == ["in.npy", "out.npy"]
    assert (tmp_path / "out.npy").read_text() == "before"


def test_ctrl_c_between_ranges_leaves_what_was_there(twinbit, tmp_path):
    # The definition is slow, and the first sign of progress says that a range is written.
    np.lib.format.open_memmap(tmp_path / "in.npy", "w+", np.uint8, (200_000, 500)).flush()
    (tmp_path / "out.npy").write_text("before")
    screen, terminal = pty.openpty()
    job = ["blur", "in.npy", "out.npy", "--sigma", 20, "--device", "reference", *LIMIT]
    with twinbit.start(
        *job, stderr=terminal, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        os.close(terminal)
        shown = os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
    os.close(screen)
    assert b"working" in shown
    assert process.returncode == -signal.SIGINT
    assert files_in(tmp_path) == ["in.npy", "out.npy"]
    assert (tmp_path / "out.npy").read_text() == "before"
