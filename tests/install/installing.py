"""Runs programs, and builds the consumer, for the checks of what is installed."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TWINBIT_BUILD_DIR", ROOT / "build")).resolve()
RIPPLE_HASH = "ade4cb4010ec4aaa"
CODECS = ("draco", "glm", "JPEG", "meshoptimizer", "nlohmann_json", "PNG", "TIFF", "tomlplusplus")
WITHOUT_CODECS = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in CODECS]


def run(*command, status=0, **options):
    """Gives all that it printed."""
    result = subprocess.run(
        [*map(str, command)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=3000,
        **options,
    )
    assert result.returncode == status, result.stdout
    return result.stdout


def files_under(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


class Consumer:
    """A copy of `project` in `folder`. `through` leads each of its commands."""

    def __init__(self, folder, through=(), project="consumer"):
        self.source = shutil.copytree(ROOT / "tests/install" / project, folder / "my project")
        self.build = folder / "build"
        self.through = through
        self.environment = dict(os.environ)

    def run(self, *command, status=0):
        return run(*self.through, *command, status=status, env=self.environment, cwd=self.source)

    def configure(self, *settings, status=0):
        """Gives the messages, without CMake's line breaks."""
        command = ["cmake", "-GNinja", "-S", self.source, "-B", self.build, *settings]
        return " ".join(self.run(*command, status=status).split())

    def make(self):
        self.run("cmake", "--build", self.build)

    def hash_of(self, program):
        """The hash that it prints for every device alike."""
        lines = self.run(self.build / program).splitlines()
        hashes = dict(line.split() for line in lines if len(line.split()) == 2)
        assert {"reference", "cpu", "vulkan:0"} <= set(hashes), lines
        assert len(set(hashes.values())) == 1, hashes
        return hashes["cpu"]
