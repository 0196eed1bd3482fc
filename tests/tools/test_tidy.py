"""The cache must never hide a warning."""

import json
import shutil

import pytest

# ./check does not install it. .ci/run does, and fails without it.
pytestmark = pytest.mark.skipif(not shutil.which("clang-tidy-22"), reason="no clang-tidy-22")

CONFIG = "Checks: '-*,modernize-use-nullptr{}'\nHeaderFilterRegex: '.*'\n"
HEADER = """\
typedef int Count;
inline int* none() { return 0; }  // NOLINT
#ifdef __FAST_MATH__
inline int* nothing() { return 0; }
#endif
"""


def write_project(folder, header=HEADER, more_checks="", flags=""):
    folder.mkdir(exist_ok=True)
    (folder / ".clang-tidy").write_text(CONFIG.format(more_checks))
    (folder / "a.h").write_text(header)
    (folder / "a.cc").write_text('#include "a.h"\n')
    source = str(folder / "a.cc")
    unit = {"directory": str(folder), "file": source, "command": f"c++ {flags} -o a.o -c {source}"}
    (folder / "compile_commands.json").write_text(json.dumps([unit]))
    return folder


@pytest.fixture
def tidy(tool, tmp_path):
    def run(project, source="a.cc"):
        return tool("tidy.py", "--build", ".", "--cache", tmp_path / "cache", source, cwd=project)

    return run


def test_another_clone_finds_the_result_in_the_cache(tidy, tmp_path):
    assert "1 passed" in tidy(write_project(tmp_path / "first")).stdout
    assert "1 cached" in tidy(write_project(tmp_path / "second")).stdout


@pytest.mark.parametrize(
    "change",
    [
        {"header": HEADER.replace("NOLINT", "")},
        {"more_checks": ",modernize-use-using"},
        {"flags": "-ffast-math"},
    ],
    ids=["comment", "config", "flags"],
)
def test_a_change_is_checked_again_and_a_failure_is_not_cached(tidy, tmp_path, change):
    assert tidy(write_project(tmp_path / "project")).returncode == 0
    project = write_project(tmp_path / "project", **change)
    for _ in range(2):
        result = tidy(project)
        assert result.returncode == 1
        assert "[modernize-use-" in result.stdout


def test_a_source_that_no_build_compiles_fails(tidy, tmp_path):
    result = tidy(write_project(tmp_path / "project"), "forgotten.cc")
    assert result.returncode == 1
    assert "forgotten.cc" in result.stdout
