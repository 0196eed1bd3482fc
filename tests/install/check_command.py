"""The installed command, with the source and the build gone."""

import shlex

import pytest
from driver import files_in, pixels_of
from installing import ROOT, files_under, run
from render_driver import drawing_command
from view_driver import private_display, viewing

SMALL = ("--size", "320x180", "--grid", 64)


@pytest.fixture
def twinbit(prefix, sources_gone, tmp_path):
    """It is reached through a link, as from ~/.local/bin."""
    link = tmp_path / "link"
    link.symlink_to(prefix / "bin/twinbit")
    script = tmp_path / "twinbit"
    script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, [*sources_gone, link]))} "$@"\n')
    script.chmod(0o755)
    return drawing_command(script, tmp_path)


def test_the_tour(twinbit, tmp_path):
    twinbit("tour", "pictures", "--device", "cpu")
    assert "harbour.png" in files_in(tmp_path / "pictures")


def test_the_example_scenes(twinbit, prefix, tmp_path):
    scenes = prefix / "share/twinbit/examples/scenes"
    assert files_under(scenes) == files_under(ROOT / "examples/scenes")
    for scene in scenes.glob("*.toml"):
        twinbit("ocean", "info", scene)
    written = set()
    for device in ("cpu", "vulkan"):
        twinbit("ocean", "grid", scenes / "wave.toml", "sea.glb", "--device", device)
        written.add((tmp_path / "sea.glb").read_bytes())
    assert len(written) == 1
    twinbit("crowd", "pose", "figure", "walk.glb", "--clip", "walk", "--times", 0.5)
    assert twinbit.report("crowd", "info", "walk.glb")["meshes"]


def test_the_viewer_shows_what_render_draws(twinbit, tmp_path):
    twinbit("render", "scene.toml", "expected.png", *SMALL)
    with private_display(tmp_path) as display:
        twinbit.environment.pop("WAYLAND_DISPLAY", None)
        twinbit.environment["DISPLAY"] = display
        with viewing(twinbit, *SMALL, "--paused", "--device", "cpu") as viewer:
            viewer.press("h")
            viewer.wait_to_show(pixels_of(tmp_path / "expected.png"))


def test_the_manual_and_completion_are_where_their_readers_look(twinbit, prefix):
    share = prefix / "share"
    assert files_under(share / "doc/twinbit/docs") == files_under(ROOT / "docs")
    found = run("man", "--where", "twinbit", env={"PATH": f"{prefix}/bin:/usr/bin"})
    assert found.strip() == str(share / "man/man1/twinbit.1")
    for file, command in {
        "man/man1/twinbit.1": ["manual"],
        "bash-completion/completions/twinbit": ["completion", "bash"],
        "zsh/site-functions/_twinbit": ["completion", "zsh"],
        "fish/vendor_completions.d/twinbit.fish": ["completion", "fish"],
    }.items():
        assert (share / file).read_text() == twinbit(*command).stdout
