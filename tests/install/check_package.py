"""find_package(Twinbit), with the source and the build gone."""

import re

import pytest
from installing import BUILD, RIPPLE_HASH, ROOT, WITHOUT_CODECS, Consumer, files_under, run

MODULES = [
    *("core", "kernel", "image", "linalg", "ocean", "crowd", "paths", "glyphs", "scenery"),
    *("world", "render", "verify", "io", "scene", "text"),
]


@pytest.fixture
def consumer(prefix, sources_gone, tmp_path):
    consumer = Consumer(tmp_path, sources_gone)
    consumer.environment["CMAKE_PREFIX_PATH"] = str(prefix)
    return consumer


def test_every_module_links_alone_and_the_bits_are_the_same_under_any_flags(consumer):
    consumer.configure("-DVERSION=0.1", "-DCMAKE_CXX_FLAGS=-O1 -ffast-math -march=native")
    consumer.make()
    assert consumer.hash_of("ripple") == RIPPLE_HASH
    assert consumer.hash_of("sea")
    for module in MODULES:
        consumer.run(consumer.build / f"whole_{module}")


def test_the_ocean_needs_no_codec(consumer):
    consumer.configure("-DMODULES=ocean", *WITHOUT_CODECS)
    consumer.run("cmake", "--build", consumer.build, "--target", "sea")
    assert consumer.hash_of("sea")
    rules = (consumer.build / "build.ninja").read_text()
    libraries = set(re.findall(r"/lib(\w+)\.so", rules)) - {"dl", "pthread", "rt"}
    assert libraries == {"fmt", "hwy", "tbb"}


@pytest.mark.parametrize("modules", ["c", ""])
def test_a_project_in_c_needs_no_other_package(prefix, sources_gone, tmp_path, modules):
    consumer = Consumer(tmp_path, sources_gone, "c_consumer")
    without = [*WITHOUT_CODECS, "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"]
    consumer.configure(f"-DCMAKE_PREFIX_PATH={prefix}", f"-DMODULES={modules}", *without)
    consumer.make()
    assert "heading" in consumer.run(consumer.build / "float_a_ship")


def test_with_no_components_it_has_what_it_can(consumer):
    assert "Twinbit::io lacks" in consumer.configure(*WITHOUT_CODECS)
    rules = (consumer.build / "build.ninja").read_text()
    needing_libraries = {"io", "render", "scene", "text"}
    assert set(re.findall(r"build whole_(\w+):", rules)) == {*MODULES} - needing_libraries


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (["-DMODULES=ocean;oceans"], "no component 'oceans'. It has: core, kernel, image"),
        (["-DMODULES=scene", "-DCMAKE_DISABLE_FIND_PACKAGE_PNG=ON"], "Debian has in: libpng-dev."),
        (["-DMODULES=image"], "twinbit_add_kernel needs find_package(Twinbit COMPONENTS kernel)"),
        (["-DVERSION=0.0"], 'compatible with requested version "0.0"'),
    ],
)
def test_what_cannot_be_had_is_named(consumer, settings, said):
    assert said in consumer.configure(*settings, status=1)


def test_it_is_found_through_a_link_as_from_lib_to_usr_lib(consumer, prefix, tmp_path):
    (tmp_path / "lib").symlink_to(prefix / "lib")
    consumer.environment["CMAKE_PREFIX_PATH"] = str(tmp_path)
    consumer.configure("-DMODULES=kernel")
    assert f"{prefix}/include" in (consumer.build / "build.ninja").read_text()


def test_no_file_names_the_folders_that_it_came_from(prefix):
    for file in prefix.rglob("*.cmake"):
        text = file.read_text()
        assert str(ROOT) not in text, file
        assert str(BUILD) not in text, file
        assert not re.search(r"/usr/include|/usr/\S+\.(so|a)\b", text), file


def test_only_public_headers_are_installed(prefix):
    assert files_under(prefix / "include") == files_under(ROOT / "include")


def test_the_command_is_a_component_of_its_own(tmp_path):
    run("cmake", "--install", BUILD, "--prefix", tmp_path, "--component", "command")
    assert files_under(tmp_path) == ["bin/twinbit", "libexec/twinbit-view"]
