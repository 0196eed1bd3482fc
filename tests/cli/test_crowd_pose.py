"""crowd info and crowd pose, against values worked out on paper."""

import numpy as np
import pytest
from crowd_driver import Gltf, about_z, info, pose, walker
from driver import assert_same, assert_within, files_in
from test_ocean_grid import read_glb

DAY = 86400
HALF = 0.5**0.5


@pytest.fixture
def model(tmp_path):
    return walker().save(tmp_path / "walker.gltf")


def assert_near(actual, expected):
    assert_within(actual, np.array(expected, float), 2e-6)


def test_info(twinbit, model):
    report = info(twinbit, model)
    assert [report[key] for key in ("nodes", "used_nodes", "levels", "vertices")] == [3, 2, 2, 3]
    assert report["skins"] == [{"index": 0, "name": "", "joints": 2, "compact": True}]
    clips = [(clip["name"], clip["duration"], clip["moving_tracks"]) for clip in report["clips"]]
    assert clips == [("walk", 1, 1), ("turn", 2, 1)]
    text = twinbit("crowd", "info", model).stdout
    assert all(word in text for word in ("3 nodes", "2 levels", "body", "turn", "2.000"))


def test_figure_is_the_generated_one_unless_a_file_has_that_name(twinbit, tmp_path):
    report = info(twinbit, "figure")
    assert (report["skins"][0]["joints"], report["levels"]) == (64, 17)
    assert {clip["moving_tracks"] for clip in report["clips"]} == {41}
    assert info(twinbit, walker().save(tmp_path / "figure"))["nodes"] == 3


def test_each_output_half_way_to_a_right_angle(on_device, model):
    def posed(output):
        array = pose(on_device, model, [1], "--clip", "turn", output=output)
        assert array.dtype == np.float32
        return array[0]

    arm = np.array([[HALF, -HALF, 0, 0], [HALF, HALF, 0, 1], [0, 0, 1, 0]])
    assert_near(posed("joints"), [arm, np.eye(3, 4)])
    arm[:, 3] = HALF, 1 - HALF, 0
    assert_near(posed("palette"), [arm, np.eye(3, 4)])
    assert_near(posed("compact"), [[*about_z(45), *arm[:, 3], 1], [0, 0, 0, 1, 0, 0, 0, 1]])
    assert_near(posed("vertices"), arm[:, :3].T + arm[:, 3])
    assert_near(posed("normals"), [[0, (2 / 3) ** 0.5, 3**-0.5]] * 3)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], [0, 0, 0, 0]),
        (["--clip", "walk"], [1.5, 0.5, 1, 0.25]),
        (["--clip", "walk", "--clamp"], [0, 0.5, 2, 2]),
        (["--clip", "walk", "--root-motion", "travel"], [-0.5, 0.5, 5, 60 * DAY + 0.25]),
        (["--clip", "walk", "--root-motion", "in-place"], [0, 0, 0, 0]),
    ],
)
def test_loops_clamps_and_travel(on_device, model, options, expected):
    hips = pose(on_device, model, [-0.25, "1/4", 2.5, 30 * DAY + 0.125], *options)[:, 1]
    np.testing.assert_allclose(hips[:, 0, 3], expected, rtol=2e-7, atol=1e-6)


def test_time_is_exact_after_days(on_device, model):
    times = [0.0009765625 + days * DAY for days in (0, 1, 30, -365, 10_000)]
    joints = pose(on_device, model, times, "--clip", "turn")
    assert joints[0, 0, 1, 0] == pytest.approx(np.sin(np.radians(45 / 1024)), rel=1e-4)
    assert_same(joints, np.broadcast_to(joints[0], joints.shape))


@pytest.mark.parametrize("dtype", ["u1", "<i8", "<f4", ">f8"])
def test_times_from_an_array(twinbit, model, dtype):
    np.save(twinbit.folder / "times.npy", np.array([3, 0, 1], dtype))
    listed = pose(twinbit, model, [3, 0, 1], "--clip", 1)
    assert_same(pose(twinbit, model, "times.npy", "--clip", 1), listed)


@pytest.mark.parametrize(("output", "shape"), [("joints", (0, 2, 3, 4)), ("normals", (0, 3, 3))])
def test_no_times(twinbit, model, output, shape):
    np.save(twinbit.folder / "times.npy", np.zeros(0))
    assert pose(twinbit, model, "times.npy", output=output).shape == shape


@pytest.mark.parametrize("output", ["joints", "vertices", "normals"])
def test_more_times_than_a_batch(twinbit, model, output):
    np.save(twinbit.folder / "times.npy", np.arange(700_000) % 7 / 4)
    few = pose(twinbit, model, np.arange(7) / 4, "--clip", "turn", output=output)
    many = pose(twinbit, model, "times.npy", "--clip", "turn", output=output)
    assert np.array_equal(many, np.concatenate([few] * 100_000))


@pytest.mark.parametrize("output", ["joints", "palette", "compact", "vertices", "normals"])
def test_every_device_writes_the_same_bytes(on_device, output):
    np.save(on_device.folder / "times.npy", np.random.default_rng(1).uniform(-DAY, DAY, 37))
    line = on_device, "figure", "times.npy", "--clip", "run", "--root-motion", "travel"
    other = "cpu" if on_device.environment["TWINBIT_DEVICE"] == "reference" else "reference"
    theirs = pose(*line, "--device", other, "--threads", 1, output=output)
    assert pose(*line, output=output).tobytes() == theirs.tobytes()


def test_digits_are_a_name_before_they_are_an_index(twinbit, tmp_path):
    rig = walker()
    rig.document["animations"][1]["name"] = "0"
    line = "crowd", "pose", rig.save(tmp_path / "digits.gltf"), "out.npy", "--times", 0, "--clip"
    assert [twinbit.report(*line, clip)["clip"] for clip in ("0", "1", "walk")] == [1, 1, 0]


def test_clips_from_another_file_go_by_name(twinbit, tmp_path, model):
    other = Gltf([{"name": "tail", "children": [1]}, {"name": "arm"}])
    turn = "rotation", [0, 1], [about_z(0), about_z(-90)]
    other.add_clip("walk", (0, *turn), (1, *turn)).save(tmp_path / "other.gltf")
    options = "--clips-from", "other.gltf"
    (warning,) = info(twinbit, model, *options)["warnings"]
    assert "'tail'" in warning
    joints = pose(twinbit, model, [0.5], *options, "--clip", "walk")
    assert_near(joints[0, 0], [[HALF, HALF, 0, 0], [-HALF, HALF, 0, 1], [0, 0, 1, 0]])


def test_morphs_come_before_the_matrix_and_normals_go_by_its_inverse(on_device, tmp_path):
    blob = Gltf([{"mesh": 0, "scale": [2, 1, 1], "weights": [0.25]}])
    blob.add_triangle(target={"POSITION": [4, 0, 0], "NORMAL": [0, 0, -(3**-0.5)]})
    name = blob.add_clip("swell", (0, "weights", [0, 1], [0, 1])).save(tmp_path / "blob.gltf")
    for clip, weight in (([], 0.25), (["--clip", "swell"], 0.5)):
        vertices = pose(on_device, name, [0.5], *clip, output="vertices")
        assert_near(vertices[0], (np.eye(3) + (4 * weight, 0, 0)) * (2, 1, 1))
        normal = np.array([0.5, 1, 1 - weight])
        normals = pose(on_device, name, [0.5], *clip, output="normals")
        assert_near(normals[0], [normal / np.linalg.norm(normal)] * 3)


def test_the_posed_mesh_reopens(twinbit):
    options = "--clip", "run", "--root-motion", "in-place"
    vertices = pose(twinbit, "figure", [0.1, 0.4], *options, output="vertices")
    twinbit("crowd", "pose", "figure", "two.glb", "--times", "0.1,0.4", *options)
    first, second = pose(twinbit, "two.glb", [0], output="vertices").reshape(vertices.shape)
    assert_within(first, vertices[0], 1e-7)
    assert_near(second, vertices[1] + (1.25 * np.ptp(vertices[..., 0]), 0, 0))
    _, normals, triangles = read_glb(twinbit.folder / "two.glb")
    expected = pose(twinbit, "figure", [0.1, 0.4], *options, output="normals")
    assert_near(normals, expected.reshape(-1, 3))
    first, second = triangles.reshape(2, -1, 3)
    assert_same(second - vertices.shape[1], first)


@pytest.mark.parametrize("scale", [1, -1])
@pytest.mark.parametrize("skinned", [False, True])
def test_a_posed_mesh_faces_the_way_of_its_normals(twinbit, tmp_path, scale, skinned):
    rig = walker() if skinned else Gltf([{"mesh": 0}]).add_triangle()
    rig.document["nodes"][0]["scale"] = [scale, 1, 1]
    twinbit("crowd", "pose", rig.save(tmp_path / "in.gltf"), "out.glb", "--times", 0)
    positions, normals, (triangle,) = read_glb(tmp_path / "out.glb")
    a, b, c = positions[triangle]
    assert_near(np.cross(b - a, c - a), [scale, 1, 1])
    assert_near(normals[0] * 3**0.5, [scale, 1, 1])


@pytest.mark.parametrize(
    ("change", "options", "named"),
    [
        ({}, "--clip fly", "walk"),
        ({}, "--clip 2", "2 clips"),
        ({}, "--clip 99999999999999999999", "2 clips"),
        ({}, "--skin 1", "1 skin"),
        ({}, "--output vertices --meshes cape", "cape"),
        ({"animations": []}, "--clip 0", "no clips"),
        ({"animations": []}, "--clips-from bad.gltf", "no clips"),
        ({}, "--clips-from figure", "do not fit"),
        ({"nodes": [{"mesh": 0}, {}], "skins": []}, "", "--output vertices"),
        ({"nodes": [{}, {}]}, "--output vertices", "no meshes"),
        ({"nodes": [{"scale": [1, 2, 1]}, {}]}, "--output compact", "uniform"),
        ({"nodes": [{"children": [1]}, {"children": [0]}]}, "", "cycle"),
        ({"skins": [{"joints": [0, 77]}]}, "", "77"),
        ({"buffers": [{"byteLength": 999, "uri": "absent.bin"}]}, "", "absent.bin"),
        ({"extensionsRequired": ["EXT_unheard_of"]}, "", "EXT_unheard_of"),
    ],
)
def test_a_refusal_names_the_file_and_keeps_the_output(twinbit, tmp_path, change, options, named):
    rig = walker()
    rig.document |= change
    rig.save(tmp_path / "bad.gltf")
    (tmp_path / "out.npy").write_text("before")
    line = "crowd", "pose", "bad.gltf", "out.npy", "--times", 0, *options.split()
    stderr = twinbit(*line, status=1).stderr
    assert "bad.gltf" in stderr
    assert named in stderr
    assert (tmp_path / "out.npy").read_text() == "before"


@pytest.mark.parametrize(
    ("times", "named"), [([0, np.nan], "time 2 of 2"), ([2e9], "within"), ([[0, 1]], "(1, 2)")]
)
def test_bad_times_in_a_file(twinbit, tmp_path, times, named):
    np.save(tmp_path / "times.npy", times)
    stderr = twinbit("crowd", "pose", "figure", "out.npy", "--times", "times.npy", status=1).stderr
    assert "times.npy" in stderr
    assert named in stderr


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("", "info, pose"),
        ("pose a.glb b.npy", "--times"),
        ("pose a.glb b.png --times 0", ".npy or .glb"),
        ("pose a.glb b.npy --times 0,,1", "--times"),
        ("pose a.glb b.npy --times nan", "'nan'"),
        ("pose a.glb b.npy --times 2e9", "limit"),
        ("pose a.glb b.npy --times 0 --skin -1", "--skin"),
        ("pose a.glb b.npy --times 0 --output bones", "joints, palette"),
        ("pose a.glb b.npy --times 0 --root-motion on", "in-place"),
        ("pose a.glb b.glb --times 0 --output joints", ".npy"),
    ],
)
def test_wrong_usage(twinbit, tmp_path, line, named):
    assert named in twinbit("crowd", *line.split(), status=2).stderr
    assert files_in(tmp_path) == []
