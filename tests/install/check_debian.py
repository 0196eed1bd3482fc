"""CPack's packages. They are unpacked in a folder, and never installed."""

import re

import pytest
from installing import BUILD, RIPPLE_HASH, Consumer, run


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, cwd=folder)
    return {file.name.split("_")[0]: file for file in folder.glob("*.deb")}


@pytest.fixture(scope="module")
def usr(packages, tmp_path_factory):
    root = tmp_path_factory.mktemp("root")
    for file in packages.values():
        run("dpkg-deb", "--extract", file, root)
    return root / "usr"


def dependencies_of(file):
    return {entry.split()[0] for entry in run("dpkg-deb", "--field", file, "Depends").split(",")}


def test_the_command_needs_no_dev_package(packages, usr, sources_gone):
    needed = dependencies_of(packages["twinbit"])
    assert {"libc6", "libtbb12", "libglfw3"} <= needed
    assert not any(name.endswith("-dev") for name in needed)
    assert "vulkan:0" in run(*sources_gone, usr / "bin/twinbit", "devices", cwd=usr)
    assert (usr / "share/zsh/vendor-completions/_twinbit").is_file()


def test_a_consumer_builds_from_what_the_dev_package_depends_on(
    packages, usr, sources_gone, tmp_path
):
    consumer = Consumer(tmp_path, sources_gone)
    consumer.configure(f"-DCMAKE_PREFIX_PATH={usr}", "-DMODULES=scene;render;verify")
    consumer.make()
    assert consumer.hash_of("ripple") == RIPPLE_HASH

    # Each library and tool that the build used comes from a dependency, or from one of theirs.
    needed = dependencies_of(packages["libtwinbit-dev"])
    only_depends = [f"--no-{kind}" for kind in ("recommends", "suggests", "enhances")]
    only_depends += [f"--no-{kind}" for kind in ("conflicts", "breaks", "replaces")]
    brought = run("apt-cache", "depends", "--recurse", "--installed", *only_depends, *needed)
    rules = (consumer.build / "build.ninja").read_text()
    used = set(re.findall(r"[ =](/usr/(?:lib/\S+\.(?:so[.\d]*|a)|bin/glslang\w*))\s", rules))
    assert len(used) > 10
    for line in run("dpkg-query", "--search", *used).splitlines():
        assert line.split(":")[0] in brought.splitlines(), line


def test_the_c_library_is_a_package_of_its_own(packages):
    assert "libtwinbit-c0" in dependencies_of(packages["libtwinbit-dev"])
    assert "libtbb12" in dependencies_of(packages["libtwinbit-c0"])
    assert "/libtwinbit_c.so.0 " in run("dpkg-deb", "--contents", packages["libtwinbit-c0"])
    assert "/libtwinbit_c.so " in run("dpkg-deb", "--contents", packages["libtwinbit-dev"])


def test_apt_can_install_them(packages):
    plan = run("apt-get", "install", "--simulate", "--no-install-recommends", *packages.values())
    assert set(packages) <= set(re.findall(r"^Inst (\S+)", plan, re.MULTILINE))


def test_lintian_has_no_error_or_warning(packages):
    run("lintian", "--allow-root", "--fail-on", "error,warning", *packages.values())
