"""Checks of installing a finished build, which TWINBIT_BUILD_DIR names.

They are slow, so pytest finds them only when asked: pytest tests/install/check_*.py
"""

import shutil
import subprocess
import sys

import pytest

pytest.register_assert_rewrite("installing")
from installing import BUILD, ROOT, run  # noqa: E402

sys.path.append(str(ROOT / "tests/cli"))


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installation that has been moved since, to a name with a space."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


@pytest.fixture
def checkout(tmp_path):
    """A repository of the working tree as it is, committed or not."""
    folder = tmp_path / "checkout"
    listed = run("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=Check", "-c", "user.email=check@example.org"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message=Snapshot")
    return folder


@pytest.fixture
def sources_gone(monkeypatch, tmp_path):
    """What leads a command so that it sees neither the checkout nor the build folder.

    Where there are no mount namespaces, the build's files are moved away for the test.
    """
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"'
    through = ["unshare", "--map-root-user", "--mount", "sh", "-c", hide, "sh", BUILD, ROOT]
    trial = subprocess.run([*through, "test", "!", "-e", ROOT / "src"], capture_output=True)
    if trial.returncode == 0:
        yield through
        return
    away = BUILD / "away"
    entries = [entry for entry in BUILD.iterdir() if entry.name != "venv"]
    away.mkdir()
    try:
        for entry in entries:
            entry.rename(away / entry.name)
        yield []
    finally:
        for entry in list(away.iterdir()):
            entry.rename(BUILD / entry.name)
        away.rmdir()
