import pytest

HEADERS = [
    "include/twinbit/array.h",
    "include/twinbit/image.h",
    "include/twinbit/io.h",
    "src/core/plan.h",
    "src/core/build_config.h.in",
    "src/backends/cpu/simd.h",
    "src/image/taps.h",
    "src/io/codec.h",
    "src/os/os.h",
    "cli/command.h",
]


@pytest.fixture
def check(tool, tmp_path):
    def with_source(source, include):
        files = dict.fromkeys(HEADERS, "") | {source: f"#include <vector>\n#include {include}\n"}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return tool("check_layers.py", tmp_path)

    return with_source


@pytest.mark.parametrize(
    ("source", "include"),
    [
        ("include/twinbit/a.h", '"twinbit/image.h"'),
        ("src/core/a.cc", '"twinbit/array.h"'),
        ("src/backends/cuda/a.cu", '"core/plan.h"'),
        ("src/image/a.cc", '"backends/cpu/simd.h"'),
        ("src/io/a.cc", '"twinbit/image.h"'),
        ("cli/a.cc", '"command.h"'),
        ("cli/a.cc", '"twinbit/io.h"'),
        ("tests/image/a.cc", '"image/taps.h"'),
        ("cli/a.cc", '"os/os.h"'),
        ("src/os/a.cc", "<unistd.h>"),
    ],
)
def test_includes_that_point_down_pass(check, source, include):
    assert check(source, include).returncode == 0


@pytest.mark.parametrize(
    ("source", "include"),
    [
        ("include/twinbit/a.h", '"core/plan.h"'),
        ("src/core/a.cc", '"backends/cpu/simd.h"'),
        ("src/core/a.cc", '"twinbit/image.h"'),
        ("src/backends/cuda/a.cu", '"image/taps.h"'),
        ("src/image/a.cuh", '"../io/codec.h"'),
        ("src/image/a.cc", '"twinbit/io.h"'),
        ("src/verify/a.cc", '"image/taps.h"'),
        ("src/io/a.cc", '"backends/cpu/simd.h"'),
        ("cli/a.cc", "<core/plan.h>"),
        ("cli/a.cc", '"core/build_config.h"'),
        ("examples/a.cc", '"../cli/command.h"'),
        ("bench/a.cc", '"src/image/taps.h"'),
        ("include/twinbit/a.h", '"os/os.h"'),
        ("src/io/a.cc", "<sys/stat.h>"),
        ("cli/a.cc", "<unistd.h>"),
    ],
)
def test_other_includes_fail_with_their_line(check, source, include):
    result = check(source, include)
    assert result.returncode == 1
    assert result.stdout.startswith(f"{source}:2: ")


@pytest.mark.parametrize("source", ["src/extra/a.cc", "extra/a.cc"])
def test_an_undeclared_folder_fails(check, source):
    result = check(source, "<string>")
    assert result.returncode == 1
    assert "no declared layer" in result.stdout


def test_a_folder_with_no_sources_fails(tool, tmp_path):
    assert tool("check_layers.py", tmp_path).returncode == 1
