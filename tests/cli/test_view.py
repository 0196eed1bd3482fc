"""twinbit view, on an X server of its own. A viewer that is paused gives exact pictures."""

import shutil

import numpy as np
import pytest
from driver import assert_same, files_in, pixels_of
from render_driver import SCENE
from view_driver import TOOLS, private_display, viewing, wait_until

SMALL = ("--size", "320x180", "--grid", 64)
# Places in a window of that size.
WATER, BOX, BARGE = (160, 40), (235, 75), (92, 85)


@pytest.fixture(scope="session")
def has_viewer(binary):
    if not binary.with_name("twinbit-view").exists():
        pytest.skip("this build has no viewer")


@pytest.fixture(scope="module")
def display(has_viewer, need, tmp_path_factory):
    for tool in TOOLS:
        need(shutil.which(tool), f"{tool} is not installed")
    with private_display(tmp_path_factory.mktemp("display")) as name:
        yield name


@pytest.fixture
def on_display(drawing, display):
    drawing.environment.pop("WAYLAND_DISPLAY", None)
    drawing.environment |= {"DISPLAY": display, "TWINBIT_VULKAN_VALIDATE": "1"}
    return drawing


def rendered(twinbit, *options):
    twinbit("render", "scene.toml", "expected.png", *options)
    return pixels_of(twinbit.folder / "expected.png")


def change(before, after):
    """The share of pixels that differ."""
    return (before != after).any(axis=2).mean()


def test_the_window_shows_what_render_draws_on_any_device_and_at_any_size(on_display, tmp_path):
    expected = rendered(on_display, *SMALL)
    resized = rendered(on_display, "--size", "257x199", "--grid", 64)
    with viewing(on_display, *SMALL, "--paused", "--device", "cpu") as viewer:
        viewer.press("h")
        viewer.wait_to_show(expected)
        routes = {}
        while "cpu" not in routes:
            viewer.press("c")
            device, routes[device] = viewer.expect(r"^computing on (\w+); route: (\w+)").groups()
            assert_same(viewer.picture(), expected, device)
        assert (routes["cpu"], routes["vulkan"]) == ("upload", "same_device")

        viewer.xdotool("windowsize", viewer.window, 257, 199)
        viewer.wait_to_show(resized)
        viewer.xdotool("windowminimize", "--sync", viewer.window)
        viewer.activate()
        viewer.wait_to_show(resized)
    assert all(name.endswith((".png", ".toml")) for name in files_in(tmp_path))


def test_the_camera_clicks_and_the_helm(on_display):
    with viewing(on_display, *SMALL, "--paused") as viewer:
        viewer.press("h")
        start = viewer.picture()
        for move in (
            lambda: viewer.drag((100, 90), (160, 100)),
            lambda: viewer.drag((100, 90), (160, 100), button=3),
            lambda: viewer.click(100, 90, button=4),
            lambda: viewer.press("w"),
            lambda: viewer.press("f"),
        ):
            move()
            assert change(start, viewer.picture()) > 0.3
            viewer.press("r")
            assert_same(viewer.picture(), start)

        viewer.click(*BOX)
        assert 9 <= float(viewer.expect(r"^part 0: box 0, at (\S+),")[1]) <= 15
        viewer.click(*BARGE)
        viewer.expect("^steering barge")
        viewer.press("Right", "Right", "Up")
        assert float(viewer.expect(r"^barge: speed (\S+) m/s, rudder 10")[1]) == pytest.approx(
            3, 0.2
        )
        assert float(viewer.expect(r"^barge: speed (\S+) m/s, rudder 10")[1]) > 3.2
        viewer.click(*WATER)
        x, z = map(float, viewer.expect(r"^ripples at (\S+), (\S+)").groups())
        assert abs(x) < 0.5 and -22 < z < -14


def test_the_sliders(on_display):
    sea_height, sun_elevation, grid, crowd = 89, 207, 277, 301  # The rows' places.
    with viewing(on_display, "--size", "560x340", "--grid", 64, "--paused") as viewer:
        before = viewer.picture()
        viewer.drag((140, sun_elevation), (105, sun_elevation))
        viewer.click(130, crowd)
        assert int(viewer.expect(r"^characters in crowd 1: (\d+)")[1]) > 6
        viewer.drag((200, grid), (115, grid))
        assert viewer.expect(r"^sea grid: (\d+)")[1] == "96"
        assert np.abs(viewer.picture().astype(int) - before).mean() > 5

        viewer.click(135, sea_height)
        viewer.picture()  # The slider must still be there when the click is taken.
        viewer.xdotool("windowsize", viewer.window, 64, 48)  # For quick frames.
        viewer.press("space")
        assert 2 < float(viewer.expect(r"^sea: (\S+) m high")[1]) < 4


def test_a_click_ripples_flat_water(on_display, tmp_path):
    (tmp_path / "scene.toml").write_text(SCENE[SCENE.index("[camera]") :])
    fine = ("--size", "160x90", "--grid", 256)  # A coarser grid cannot hold the rings.
    with viewing(on_display, *fine, "--paused") as viewer:
        viewer.press("h")
        viewer.click(80, 45)
        viewer.expect("^ripples at")
        viewer.press("space")
        time = 1
        while time < 2.2:
            viewer.picture()
            viewer.press("space")
            time = float(viewer.expect(r"^paused at (\S+) s")[1])
            rippled = viewer.picture()
            viewer.press("space")
    difference = np.abs(rippled.astype(int) - rendered(on_display, *fine, "--time", time))
    # The printed time is rounded, so the still water may differ a little too.
    assert difference[35:55, 65:95].max() > 15 > 5 > difference[65:, :40].max()


def test_a_scene_reloads_and_a_broken_edit_keeps_the_old_one(on_display, tmp_path):
    scene = tmp_path / "scene.toml"
    with viewing(on_display, *SMALL, "--paused") as viewer:
        viewer.press("h")
        before = viewer.picture()
        scene.write_text(SCENE + "[sun]\nelevatoin = 5\n")
        viewer.expect(r"error: scene.toml:\d+: .*'elevation'")
        assert_same(viewer.picture(), before)
        wait_until(lambda: 0.05 < change(before, viewer.screen(320, 180)) < 0.6, "the error shows")

        (tmp_path / "new").write_text(SCENE + "[sun]\nelevation = 5\n")
        (tmp_path / "new").rename(scene)
        viewer.expect("^reloaded scene.toml")
        after = rendered(on_display, *SMALL)
        assert change(before, after) > 0.5
        viewer.wait_to_show(after)


def test_with_no_display_it_says_to_use_render(has_viewer, drawing):
    drawing.environment.pop("DISPLAY", None)
    drawing.environment |= {"WAYLAND_DISPLAY": "absent"}
    assert "`twinbit render" in drawing("view", "scene.toml", status=1).stderr


def test_the_viewer_is_found_in_libexec_and_gets_the_options(twinbit, tmp_path):
    for folder in ("bin", "libexec"):
        (tmp_path / folder).mkdir()
    twinbit.binary = shutil.copy(twinbit.binary, tmp_path / "bin")
    assert "-DTWINBIT_VIEWER=ON" in twinbit("view", "a.toml", status=1).stderr
    assert "multiple of 32" in twinbit("view", "a.toml", "--grid", 65, status=2).stderr

    (tmp_path / "libexec/twinbit-view").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "libexec/twinbit-view").chmod(0o755)
    words = twinbit("view", "--time=1/2", "--paused", "--", "-a b.toml").stdout.splitlines()
    assert words == ["--time", "1/2", "--paused", "--", "-a b.toml"]
