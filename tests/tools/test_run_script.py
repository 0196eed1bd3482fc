"""./run on a tiny project, with stand-ins for the system's package and NVIDIA tools."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROJECT = """\
cmake_minimum_required(VERSION 3.25)
project(Tiny NONE)
add_custom_command(OUTPUT twinbit DEPENDS main.sh
                   COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/main.sh twinbit)
"""
ALL_INSTALLED = 'shift 3; printf "%s installed\\n" "$@"'


def write_script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


class Checkout:
    def __init__(self, folder):
        self.root = folder / "a checkout"
        self.tools = folder / "bin"
        (self.root / "tools").mkdir(parents=True)
        self.tools.mkdir()
        for name in ["run", "tools/setup.sh", "CMakePresets.json"]:
            shutil.copy(ROOT / name, self.root / name)
        # Ninja builds only what some target needs.
        (self.root / "CMakeLists.txt").write_text(
            PROJECT + "add_custom_target(a DEPENDS twinbit)\n"
        )
        write_script(self.root / "main.sh", 'printf "%s|" "$PWD" "$@"; exit 3')
        self.stand_in("dpkg-query", ALL_INSTALLED)
        self.stand_in("apt-get", 'echo "apt-get $*"')
        self.stand_in("sudo", '"$@"')
        self.stand_in("nvidia-smi", "exit 9")

    def stand_in(self, tool, body):
        write_script(self.tools / tool, body)

    def run(self, *arguments):
        ours = ("TWINBIT", "CUDACXX")
        environment = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
        environment["PATH"] = f"{self.tools}:{environment['PATH']}"
        command = [self.root / "run", *arguments]
        return subprocess.run(
            command, cwd=self.tools, env=environment, capture_output=True, text=True
        )

    def setting(self, name):
        lines = (self.root / "build/CMakeCache.txt").read_text().splitlines()
        return next(line.split("=")[1] for line in lines if line.startswith(f"{name}:"))


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_it_builds_once_and_then_is_the_command_alone(checkout):
    first = checkout.run()
    assert first.stdout == f"{checkout.tools}|tour|"
    assert "building" in first.stderr
    again = checkout.run("gray", "my photo.jpg")
    assert again.stdout == f"{checkout.tools}|gray|my photo.jpg|"
    assert (again.returncode, again.stderr) == (3, "")


def test_a_failed_build_does_not_run_the_old_command(checkout):
    checkout.run()
    (checkout.root / "main.sh").unlink()
    result = checkout.run()
    assert (result.returncode, result.stdout) == (1, "")


def test_a_moved_checkout_still_builds(checkout):
    checkout.run()
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    assert checkout.run().stdout.endswith("|tour|")


def test_only_missing_packages_are_installed_and_they_are_named_first(checkout):
    checkout.stand_in("dpkg-query", f"{ALL_INSTALLED} | sed 's/^libhwy-dev /&not-/; /^cmake /d'")
    result = checkout.run()
    if "installed only on" in result.stderr:
        pytest.skip("./run installs nothing on this system")
    announcement, update, install = result.stderr.splitlines()[:3]
    assert announcement.endswith(": cmake libhwy-dev")
    assert ("sudo" in announcement) == (os.geteuid() != 0)
    assert update.endswith(" update")
    assert install.endswith(" --no-install-recommends cmake libhwy-dev")


@pytest.mark.parametrize(
    ("has_card", "release", "cuda", "hints"),
    [(True, "12.4", "ON", False), (True, "11.8", "OFF", True), (False, "13.0", "OFF", False)],
)
def test_cuda_needs_a_card_and_a_compiler(checkout, has_card, release, cuda, hints):
    if has_card:
        checkout.stand_in("nvidia-smi", "echo 'GPU 0: NVIDIA T4'")
    checkout.stand_in("nvcc", f"echo 'Cuda compilation tools, release {release}'")
    assert ("install the CUDA toolkit" in checkout.run().stderr) == hints
    assert checkout.setting("TWINBIT_CUDA") == cuda
    if cuda == "ON":
        assert checkout.setting("CMAKE_CUDA_ARCHITECTURES") == "native"
    assert checkout.run().stderr == ""
