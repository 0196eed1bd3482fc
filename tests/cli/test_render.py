"""twinbit render. Pictures and grids are small, as the driver may run on the CPU."""

import json
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
from driver import HANG_SECONDS, NO_VULKAN_DRIVER, assert_same, files_in, pixels_of
from render_driver import SCENE

SMALL = ("--size", "96x54", "--grid", 64)


@pytest.fixture
def render(drawing):
    return lambda *arguments, **options: drawing("render", "scene.toml", *arguments, **options)


@pytest.fixture
def fake_ffmpeg(drawing, tmp_path_factory):
    """Leaves only a shell script on the PATH, or nothing."""
    folder = tmp_path_factory.mktemp("programs")
    drawing.environment["PATH"] = str(folder)

    def install(script):
        (folder / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        (folder / "ffmpeg").chmod(0o755)

    return install


def test_every_kind_of_output_has_the_same_frames(render, tmp_path):
    render("frames", "--frames", 3, "--fps", 2, *SMALL)
    render("frames.npy", "--frames", 3, "--fps", 2, *SMALL)
    render("last.bmp", "--time", 2, *SMALL)
    assert files_in(tmp_path / "frames") == ["000000.png", "000001.png", "000002.png"]
    frames = np.stack([pixels_of(file) for file in sorted((tmp_path / "frames").iterdir())])
    assert frames.shape == (3, 54, 96, 3)
    assert_same(np.load(tmp_path / "frames.npy"), frames)
    assert_same(pixels_of(tmp_path / "last.bmp"), frames[2])
    assert frames[0].std() > 10
    assert (frames[0] != frames[1]).mean() > 0.2
    assert "000001.png: this and any later frames" in render("frames", *SMALL).stderr
    assert_same(pixels_of(tmp_path / "frames/000000.png"), frames[0])


def test_the_frames_are_the_same_whichever_device_computes(drawing, render, tmp_path):
    has_cuda = any(name.startswith("cuda") for name in drawing.report("doctor")["usable"])
    choices = ["cpu", "cpu --threads 1", "vulkan", "cpu+vulkan --shares 1,1", "auto"]
    reports, results = {}, {}
    for choice in choices + ["cuda"] * has_cuda:
        said = render("out.npy", "--frames", 2, *SMALL, "--json", "--device", *choice.split())
        reports[choice] = json.loads(said.stdout)
        results[choice] = np.load(tmp_path / "out.npy")
        if reports[choice]["drawn_on"] == reports["cpu"]["drawn_on"]:
            assert_same(results[choice], results["cpu"], choice)
        else:
            assert choice == "cuda"
    cpu, vulkan = reports["cpu"], reports["vulkan"]
    assert (cpu["device"], cpu["route"]) == ("cpu", "upload")
    assert (vulkan["device"], vulkan["route"]) == ("vulkan:0", "same_device")
    assert reports["cpu+vulkan --shares 1,1"]["device"] == "cpu+vulkan:0"
    assert cpu["uploaded_bytes"] > vulkan["uploaded_bytes"] + 64 * 64 * 12
    assert vulkan["downloaded_bytes"] <= 96 * 54 * 4 + 1024  # lavapipe reports on its loops.
    assert cpu["triangles"] == vulkan["triangles"] > 1000
    assert min(cpu["compute_ms"], cpu["draw_ms"], cpu["host_ms"]) > 0


def test_the_camera_options_equal_those_of_a_scene(render, tmp_path):
    report = render("options.npy", "--camera", "-30,5,-8", "--target", "-1/2,1,0", *SMALL).stdout
    assert report.startswith("options.npy: 1 frame of 96x54 at 1 s")
    moved = SCENE.replace("[0, 24, 32]", "[-30, 5, -8]").replace("[0, 0, 0]", "[-0.5, 1, 0]")
    (tmp_path / "scene.toml").write_text(moved)
    render("scene.npy", *SMALL)
    assert_same(np.load(tmp_path / "options.npy"), np.load(tmp_path / "scene.npy"))


def test_a_video_has_the_frames_colours_under_any_name(need, render, tmp_path):
    need(shutil.which("ffmpeg"), "ffmpeg is not installed")
    name = "-pipe:1 $(x) %d.mp4"
    timing = ("--frames", 3, "--fps", "30000/1001", "--grid", 64)
    assert "96x54" in render(*timing, "--size", "95x53", "--", name).stderr
    render("frames.npy", *timing, "--size", "96x54")
    assert files_in(tmp_path) == [name, "frames.npy", "scene.toml"]
    video = (tmp_path / name).rename(tmp_path / "video.mp4")

    probe = ["ffprobe", "-v", "error", "-show_streams", "-of", "json", video]
    (stream,) = json.loads(subprocess.check_output(probe))["streams"]
    assert (stream["r_frame_rate"], stream["pix_fmt"]) == ("30000/1001", "yuv420p")
    assert {stream[f"color_{tag}"] for tag in ("space", "transfer", "primaries")} == {"bt709"}
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", video, "-f", "rawvideo", "-"])
    luma = np.frombuffer(raw, np.uint8).reshape(3, -1)[:, : 96 * 54]
    frames = np.load(tmp_path / "frames.npy").reshape(3, -1, 3)
    bt709, bt601 = (
        luma - (16 + frames @ weights * 219 / 255)
        for weights in ([0.2126, 0.7152, 0.0722], [0.299, 0.587, 0.114])
    )
    assert np.abs(bt709).mean() < 4
    assert abs(bt709.mean()) < 0.3 < abs(bt601.mean())


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "install ffmpeg"),
        ("echo 'Unknown encoder' >&2; exit 3", "status 3: Unknown encoder"),
        ("/bin/cat >/dev/null; kill -9 $$", "signal 9"),
    ],
)
def test_trouble_with_ffmpeg_keeps_the_old_video(render, fake_ffmpeg, tmp_path, script, message):
    if script:
        fake_ffmpeg(script)
    (tmp_path / "out.mp4").write_text("old")
    assert message in render("out.mp4", "--frames", 2, *SMALL, status=1).stderr
    assert (tmp_path / "out.mp4").read_text() == "old"
    assert files_in(tmp_path) == ["out.mp4", "scene.toml"]


def test_an_interrupt_keeps_the_old_video(drawing, fake_ffmpeg, tmp_path):
    fake_ffmpeg("/usr/bin/head -c 1 >/dev/null; : >begun; exec /bin/cat >/dev/null")
    (tmp_path / "out.mp4").write_text("old")
    job = ("render", "scene.toml", "out.mp4", "--frames", 100_000, *SMALL)
    with drawing.start(
        *job, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        deadline = time.monotonic() + HANG_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            if (tmp_path / "begun").exists():
                break
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    assert (tmp_path / "out.mp4").read_text() == "old"
    assert files_in(tmp_path) == ["begun", "out.mp4", "scene.toml"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("out.gif", "name a picture"),
        ("out.png --frames 2", "holds one frame"),
        ("out.mp4 --frames 0", "--frames"),
        ("out.mp4 --fps 0", "--fps"),
        ("out.png --time -1", "before 0"),
        ("out.png --size 100000x2", "at most 16384"),
        ("out.png --grid 100", "multiple of 32"),
        ("out.png --camera 1,2", "X,Y,Z"),
        ("out.png --camera 1,2,3 --target 1,2,3", "same point"),
        ("out.png --device abacus", "--device"),
    ],
)
def test_wrong_usage(twinbit, tmp_path, arguments, message):
    assert message in twinbit("render", "absent.toml", *arguments.split(), status=2).stderr
    assert not list(tmp_path.iterdir())


def test_what_cannot_be_drawn_leaves_nothing(twinbit, tmp_path):
    twinbit.environment |= NO_VULKAN_DRIVER
    (tmp_path / "scene.toml").write_text("[sun]\nbearin = 2\n")
    assert "scene.toml:2" in twinbit("render", "scene.toml", "frames", status=1).stderr
    (tmp_path / "scene.toml").write_text(SCENE)
    assert "does not exist" in twinbit("render", "scene.toml", "no/out.png", status=1).stderr
    advice = twinbit("render", "scene.toml", "frames", status=1).stderr
    assert "mesa-vulkan-drivers" in advice or "-DTWINBIT_RENDER=ON" in advice
    assert [path.name for path in tmp_path.iterdir()] == ["scene.toml"]


def test_the_tour_ends_with_the_harbour(drawing, tmp_path):
    assert drawing.report("tour", "--device", "cpu")["pictures"][-1] == "out/harbour.png"
    harbour = pixels_of(tmp_path / "out/harbour.png")
    assert harbour.shape == (720, 1280, 3)
    assert harbour.std() > 20
