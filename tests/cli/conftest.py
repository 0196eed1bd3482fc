"""TWINBIT names the command under test, and TWINBIT_TEST_DEVICES the devices that it runs on."""

import importlib
import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("driver", "gerstner", "ocean_driver", "view_driver")
from driver import NO_VULKAN_DRIVER, Twinbit  # noqa: E402
from ocean_driver import Ocean  # noqa: E402
from render_driver import drawing_command  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]
DEVICES = os.environ.get("TWINBIT_TEST_DEVICES", "reference,cpu").split(",")
IN_CI = bool(os.environ.get("CI"))


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """The user's cache of speeds neither steers the tests nor is changed by them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def binary():
    path = Path(os.environ.get("TWINBIT", ROOT / "build/twinbit")).resolve()
    if not path.is_file():
        pytest.fail(f"{path} is not built; run ./check, or name the command in TWINBIT")
    return path


@pytest.fixture(scope="session")
def is_sanitized(binary):
    return b"__asan_init" in binary.read_bytes()


@pytest.fixture
def twinbit(binary, tmp_path):
    """The command with no device named, for what is the same on all of them."""
    return Twinbit(binary, tmp_path)


@pytest.fixture(params=DEVICES)
def on_device(binary, tmp_path, request):
    """The command on each device in turn."""
    return Twinbit(binary, tmp_path, request.param)


@pytest.fixture
def ocean(twinbit):
    return Ocean(twinbit)


@pytest.fixture
def ocean_on_device(on_device):
    return Ocean(on_device)


@pytest.fixture(scope="session")
def need():
    """Skips a test that lacks a tool, except under CI, which installs them all."""
    return lambda found, reason: found or (pytest.fail if IN_CI else pytest.skip)(reason)


@pytest.fixture(scope="session")
def has_renderer(binary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("renderer")
    (folder / "empty.toml").touch()
    twinbit = Twinbit(binary, folder)
    twinbit.environment |= NO_VULKAN_DRIVER
    return "has no renderer" not in twinbit("render", "empty.toml", "out.png", status=1).stderr


@pytest.fixture
def drawing(has_renderer, binary, tmp_path):
    """The command with a Vulkan driver, beside scene.toml."""
    if not has_renderer:
        pytest.skip("this build has no renderer")
    return drawing_command(binary, tmp_path)


def shared_data(name):
    """A folder of real files, which lies beside the checkout."""
    folder = ROOT.parent / "shared/data" / name
    if not folder.is_dir():
        (pytest.fail if IN_CI else pytest.skip)(f"{folder} is absent")
    return folder


@pytest.fixture(scope="session")
def images():
    return shared_data("images")


@pytest.fixture(scope="session")
def maps():
    return shared_data("maps")


@pytest.fixture(scope="session")
def buoys():
    return shared_data("buoy")


@pytest.fixture(scope="session")
def ship_models():
    return shared_data("characters/ship")


@pytest.fixture(scope="session")
def nibabel():
    return importlib.import_module("nibabel") if IN_CI else pytest.importorskip("nibabel")
