"""The build with no ccache, which a newcomer gets, uses its precompiled headers."""

import os

from installing import ROOT, run

# A library, a program, the command's unoptimised part, a test, and a source with flags of its own.
OBJECTS = [
    "src/core/CMakeFiles/twinbit_core.dir/names.cc.o",
    "src/kernel/CMakeFiles/twinbit_list_formulas.dir/printer/list_main.cc.o",
    "cli/CMakeFiles/twinbit.dir/main.cc.o",
    "cli/CMakeFiles/twinbit_command_words.dir/commands/gray.cc.o",
    "tests/core/CMakeFiles/core_tests.dir/table_cache_test.cc.o",
    "src/core/CMakeFiles/twinbit_core.dir/__/backends/gpu/bulk_copy.cc.o",
]


def test_every_kind_of_source_can_use_them(tmp_path):
    plain = {name: value for name, value in os.environ.items() if "COMPILER_LAUNCHER" not in name}
    settings = ["-DTWINBIT_TESTS=ON", "-DTWINBIT_WERROR=ON"]
    run("cmake", "-GNinja", "-S", ROOT, "-B", tmp_path, *settings, env=plain)
    kinds = ["optimised", "plain", "test"]
    run("ninja", "-C", tmp_path, *(f"twinbit_{kind}_headers" for kind in kinds))
    for name in OBJECTS:
        # Alone, so that the libraries that it would wait for are not built.
        own = run("ninja", "-C", tmp_path, "-t", "commands", "-s", name)
        assert ("-Winvalid-pch" in own) == ("bulk_copy" not in name)
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        run("sh", "-c", own, cwd=tmp_path)
