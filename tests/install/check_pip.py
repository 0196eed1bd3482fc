"""The three ways to get the Python package, each into a virtual environment with nothing in it."""

import os
import shutil
import sys
from pathlib import Path

import nanobind
import numpy as np
import pytest
from installing import run

PROGRAM = """
import importlib.metadata, pathlib, numpy as np, twinbit
package = pathlib.Path(twinbit.__file__).parent
assert (package / "py.typed").exists() and (package / "_native.pyi").exists()
assert importlib.metadata.version("twinbit") == twinbit.__version__
assert not any(verdict.failures for verdict in twinbit.verify("cpu", only="gray"))
twinbit.write_image("in.png", np.random.default_rng(1).integers(0, 256, (60, 80, 3), np.uint8))
twinbit.write_image("ours.png", twinbit.resize(twinbit.read_image("in.png"), (40, 25)))
print(open("/proc/self/maps").read())
"""
RUNTIMES = ("ld-linux", "libc.", "libm.", "libgcc_s.", "libstdc++.", "libz.", "linux-vdso")


@pytest.fixture(autouse=True)
def as_in_ci(monkeypatch, tmp_path):
    """With the same compiler, flags and relative paths, ccache has the library's objects."""
    monkeypatch.setenv("CXX", shutil.which("c++"))
    monkeypatch.setenv("SKBUILD_BUILD_DIR", "build/release")
    monkeypatch.setenv("SKBUILD_CMAKE_DEFINE", "TWINBIT_WERROR=ON")
    monkeypatch.setenv("CCACHE_BASEDIR", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture
def cached_bindings(as_in_ci, monkeypatch):
    """pip puts these headers in a new place each time, for which ccache would have nothing."""
    settings = f"nanobind_DIR={nanobind.cmake_dir()};Python_NumPy_INCLUDE_DIR={np.get_include()}"
    monkeypatch.setenv("SKBUILD_CMAKE_DEFINE", f"{os.environ['SKBUILD_CMAKE_DEFINE']};{settings}")


@pytest.fixture
def venv(tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    return tmp_path / "venv"


def use(venv, checkout):
    """Uses the package and the command with the checkout gone. Gives the files that were loaded."""
    shutil.rmtree(checkout)
    folder = venv.parent
    maps = run(venv / "bin/python", "-c", PROGRAM, cwd=folder)
    run(venv / "bin/twinbit", "resize", "in.png", "its.png", "--size", "40x25", cwd=folder)
    assert (folder / "its.png").read_bytes() == (folder / "ours.png").read_bytes()
    assert not (venv / "include/twinbit").exists()
    return {Path(line.split()[-1]) for line in maps.splitlines() if ".so" in line}


@pytest.mark.usefixtures("cached_bindings")
def test_from_a_folder(venv, checkout):
    run(venv / "bin/pip", "install", ".", cwd=checkout)
    use(venv, checkout)


def test_from_git(venv, checkout):
    run(venv / "bin/pip", "install", f"git+{checkout.as_uri()}")
    use(venv, checkout)


@pytest.mark.usefixtures("cached_bindings")
def test_a_wheel_brings_its_libraries(venv, checkout, tmp_path):
    run(checkout / "tools/build_wheel.sh", tmp_path / "wheels")
    (wheel,) = (tmp_path / "wheels").iterdir()
    assert "manylinux" in wheel.name
    run(venv / "bin/pip", "install", wheel)
    codecs = [path for path in use(venv, checkout) if path.name.startswith(("libtbb-", "libpng"))]
    assert len(codecs) == 2 and all(path.is_relative_to(venv) for path in codecs)

    (module,) = venv.rglob("twinbit/_native*.so")
    (command,) = venv.rglob("twinbit.scripts/twinbit")
    for binary in module, command:
        outside = [
            line.split()[0] for line in run("ldd", binary).splitlines() if str(venv) not in line
        ]
        assert [name for name in outside if not os.path.basename(name).startswith(RUNTIMES)] == []


def test_missing_libraries_are_named_together(venv, checkout, monkeypatch):
    hidden = (f"CMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("TBB", "PNG"))
    monkeypatch.setenv("SKBUILD_CMAKE_DEFINE", ";".join(hidden))
    said = run(venv / "bin/pip", "install", checkout, status=1)
    assert "sudo apt-get install libtbb-dev libpng-dev" in said
