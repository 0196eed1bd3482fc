"""What the tests of oceans, crowds and worlds share."""

import itertools
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import twinbit

ROOT = Path(__file__).resolve().parents[2]
SCENES = ROOT / "examples/scenes"


def run_command(*arguments):
    """The report of the `twinbit` command, on the CPU."""
    command = Path(os.environ.get("TWINBIT", ROOT / "build/twinbit")).resolve()
    words = [str(word) for word in (command, *arguments, "--device", "cpu", "--json")]
    done = subprocess.run(words, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_same(actual, expected):
    assert type(actual) is np.ndarray
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert actual.tobytes() == expected.tobytes()


def interrupt(work):
    """Sends what Ctrl-C does into work that would otherwise go on for hours."""
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            work()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def assert_releases_gil(work):
    """With no switches between threads, a waiting one runs only if the work lets it."""
    work()
    start, runs = threading.Event(), []
    waiting = threading.Thread(target=lambda: runs.append(start.wait()))
    before = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        waiting.start()
        start.set()
        for _ in range(1000):
            if not runs:
                work()
        assert runs
    finally:
        sys.setswitchinterval(before)
        waiting.join()


def box_mesh(*size):
    corners = np.array(list(itertools.product((-0.5, 0.5), repeat=3))) * size
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return twinbit.Mesh(corners, [t for a, b, c, d in faces for t in ((a, b, c), (a, c, d))])
