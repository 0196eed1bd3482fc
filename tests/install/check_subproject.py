"""FetchContent and add_subdirectory."""

import json

from installing import RIPPLE_HASH, WITHOUT_CODECS, Consumer, files_under, run

# With these, and a build folder that lies where .ci/run's does, ccache has most objects.
AS_IN_CI = ["-DCMAKE_BUILD_TYPE=Release", "-DTWINBIT_WERROR=ON"]


def build_within(source, consumer, *settings):
    consumer.build = source / "build/release"
    consumer.environment["CCACHE_BASEDIR"] = str(source.parent)
    said = consumer.configure(*AS_IN_CI, *settings)
    consumer.make()
    assert consumer.hash_of("ripple") == RIPPLE_HASH
    return said


def assert_only_what_was_asked_for(consumer, twinbit_build, prefix):
    built = {
        path.stem.removeprefix("libtwinbit_") for path in twinbit_build.rglob("libtwinbit_*.a")
    }
    assert built == {"core", "formula", "kernel", "kernel_sum_kernel_kernels", "printer"}
    run("cmake", "--install", consumer.build, "--prefix", prefix)
    assert files_under(prefix) == ["bin/ripple"]


def test_fetch_content(checkout, tmp_path):
    consumer = Consumer(tmp_path)
    fetched = tmp_path / "fetched"
    settings = [f"-DGIT_URL={checkout.as_uri()}", f"-DFETCHCONTENT_BASE_DIR={fetched}"]
    consumer.configure(*settings, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")

    cache = (consumer.build / "CMakeCache.txt").read_text()
    assert "\nCMAKE_BUILD_TYPE:STRING=\n" in cache
    assert "\nTWINBIT_IO:BOOL=ON\n" in cache
    assert "\nCPACK_" not in cache
    commands = json.loads((consumer.build / "compile_commands.json").read_text())
    (own,) = (entry["command"] for entry in commands if entry["file"].endswith("/ripple.cc"))
    flags = {word for word in own.split() if word.startswith("-")} - {"-std=gnu++20", "-o", "-c"}
    assert flags == {"-ffast-math", f"-I{fetched}/twinbit-src/include"}

    build_within(fetched / "twinbit-src", consumer, *settings)
    assert_only_what_was_asked_for(consumer, fetched / "twinbit-build", tmp_path / "prefix")


def test_add_subdirectory_where_there_are_no_codecs(checkout, tmp_path):
    consumer = Consumer(tmp_path)
    said = build_within(checkout, consumer, f"-DCHECKOUT={checkout}", *WITHOUT_CODECS)
    assert "TWINBIT_IO is off" in said
    assert "libpng-dev" in said
    assert_only_what_was_asked_for(consumer, consumer.build, tmp_path / "prefix")
