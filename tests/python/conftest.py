"""The package under test is the one built beside the command TWINBIT, or else an installed one.

TWINBIT_TEST_DEVICES names the devices of the fixture `device`.
"""

import importlib
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILT = Path(os.environ.get("TWINBIT", ROOT / "build/twinbit")).resolve().parent / "python"
DEVICES = os.environ.get("TWINBIT_TEST_DEVICES", "reference,cpu").split(",")

if (BUILT / "twinbit").is_dir():
    sys.path.insert(0, str(BUILT))
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(BUILT), os.getenv("PYTHONPATH")]))


@pytest.fixture(scope="session", autouse=True)
def private_settings(tmp_path_factory):
    """The user's device and cache of speeds neither steer the tests nor are changed by them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("TWINBIT_DEVICE", raising=False)
        yield


@pytest.fixture(params=DEVICES)
def device(request):
    return request.param


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def photo(rng):
    return rng.integers(0, 256, (37, 53, 3), np.uint8)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real files, which lies beside the checkout."""
    folder = ROOT.parent / "shared/data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{folder} is absent")
    return folder


@pytest.fixture(scope="session")
def torch():
    return pytest.importorskip("torch")


@pytest.fixture(scope="session")
def cuda():
    """Skips unless Twinbit can use a card."""
    status = next(d for d in importlib.import_module("twinbit").devices() if "cuda" in d.name)
    if status.problem:
        pytest.skip(status.problem)


@pytest.fixture(scope="session")
def cupy(cuda):
    return pytest.importorskip("cupy")


@pytest.fixture
def run_python(tmp_path):
    """Runs a program that has `np` and `twinbit` in a process of its own, and gives its output."""

    def run(program, timeout=120):
        script = tmp_path / "program.py"
        script.write_text("import numpy as np, twinbit\n" + textwrap.dedent(program))
        done = subprocess.run(
            [sys.executable, script], capture_output=True, text=True, timeout=timeout, cwd=tmp_path
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
