import subprocess
import sys
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parents[2] / "tools"


@pytest.fixture
def tool(tmp_path):
    """Runs one of tools/, in the test's own folder unless told otherwise."""

    def run(name, *arguments, cwd=tmp_path):
        command = [sys.executable, TOOLS / name, *arguments]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True)

    return run
