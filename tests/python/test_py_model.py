"""Model: against the command's bits, three.js's poses, and values worked out on paper."""

import copy
import json
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sim_support import assert_releases_gil, assert_same, run_command

from twinbit import Model
from twinbit.crowd import Clip, MorphTarget, Node, Rig, RigMesh, Skin, Track, read_rig

TIMES = np.array([0, 0.37, -1.5, 86400.125])
OUTPUTS = ["joints", "palette", "compact", "vertices", "normals"]
HALF = 0.5**0.5


def walker():
    """Hips that "walk" 2 m along x in 1 s, and an arm 1 m above them that "turn"s by 90 degrees
    in 2 s. The triangle follows the arm, and "swell"s along z."""
    lowered = np.eye(4)
    lowered[1, 3] = -1
    triangle = RigMesh(
        np.eye(3),
        [[0, 1, 2]],
        name="body",
        node=2,
        skin=0,
        joints=[[0, 1]] * 3,
        weights=[[2, 0]] * 3,
        morph_targets=[MorphTarget([[0, 0, 4]] * 3)],
    )
    return Rig(
        nodes=[
            Node("hips"),
            Node("arm", 0, position=(0, 1, 0)),
            Node("body", 0, morph_weights=[0]),
        ],
        skins=[Skin([1, 0], [lowered, np.eye(4)])],
        meshes=[triangle],
        clips=[
            Clip("walk", [Track(0, "position", [0, 1], [(0, 0, 0), (2, 0, 0)])]),
            Clip("turn", [Track(1, "rotation", [0, 2], [(0, 0, 0, 1), (0, 0, HALF, HALF)])]),
            Clip("swell", [Track(2, "morph_weights", [0, 1], [0, 1])]),
        ],
    )


@pytest.fixture(scope="module")
def characters(shared_data):
    return shared_data / "characters"


@pytest.fixture(scope="module")
def figure():
    return Model.figure()


def pose_by_command(model, folder, *options):
    np.save(folder / "times.npy", TIMES)
    run_command(
        "crowd", "pose", model, folder / "out.npy", "--times", folder / "times.npy", *options
    )
    return np.load(folder / "out.npy")


@pytest.mark.parametrize(("file", "clip"), [("khronos/Fox.glb", "Run"), ("humanoid/Knight.glb", 2)])
def test_each_output_has_the_commands_bits(characters, file, clip, device, tmp_path):
    model = Model.load(characters / file)
    expected = pose_by_command(characters / file, tmp_path, "--clip", clip)
    assert_same(model.pose(clip, TIMES, device=device), expected)
    for output in OUTPUTS[1:]:
        if output == "compact" and not model.select(skin=0).summary.compact:
            continue
        expected = pose_by_command(characters / file, tmp_path, "--clip", clip, "--output", output)
        assert_same(model.pose(clip, TIMES, output=output, device=device), expected)


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({"loop": False}, ["--clamp"]),
        ({"root_motion": "travel"}, ["--root-motion", "travel"]),
        ({"root_motion": "in-place"}, ["--root-motion", "in-place"]),
    ],
)
def test_the_figure_with_the_commands_options(figure, keywords, options, tmp_path):
    expected = pose_by_command("figure", tmp_path, "--clip", "run", *options)
    assert_same(figure.pose("run", TIMES, **keywords), expected)


def test_chosen_meshes_and_skins(figure, characters, tmp_path):
    expected = pose_by_command("figure", tmp_path, "--meshes", "hair,shirt", "--output", "vertices")
    assert_same(
        figure.select(meshes=["hair", "shirt"]).pose(None, TIMES, output="vertices"), expected
    )
    file = characters / "khronos/RecursiveSkeletons.glb"
    expected = pose_by_command(file, tmp_path, "--clip", 0, "--skin", 3)
    assert_same(Model.load(file).pose(0, TIMES, skin=3), expected)
    assert_same(Model.load(file).select(skin=3).pose(0, TIMES), expected)


def test_info_is_the_commands(characters):
    file = characters / "humanoid/Knight.glb"
    report, info = (
        run_command("crowd", "info", file),
        json.loads(json.dumps(asdict(Model.load(file).summary))),
    )
    for clip in report["clips"]:
        del clip["index"]
    assert info == {key: report[key] for key in info}


@pytest.mark.filterwarnings("ignore:the rig lacks nodes")
def test_clips_from_another_file(characters, tmp_path):
    body, moves = characters / "humanoid/Knight.glb", characters / "humanoid/Mannequin.glb"
    source = Model.load(moves)
    expected = pose_by_command(body, tmp_path, "--clips-from", moves, "--clip", 1)
    for given in (moves, source):
        model = Model.load(body, clips_from=given)
        assert model.clips == source.clips
        assert_same(model.pose(1, TIMES), expected)


def test_clips_are_matched_by_name():
    both = Clip("both", [Track(node, "position", [0], [(node + 5, 0, 0)]) for node in (0, 1)])
    source = Rig([Node("tail"), Node("hips")], clips=[both])
    with pytest.warns(RuntimeWarning, match="'tail'"):
        model = Model(walker().with_clips(source))
    assert_allclose(model.pose("both", 0)[1, :, 3], (6, 0, 0))


@pytest.mark.parametrize("name", ["Fox", "Mannequin", "RiggedFigure", "Animation_Skin_02"])
def test_three_js_agrees(characters, name):
    oracle = json.loads((characters / f"poses/{name}.json").read_text())
    model = Model.load(characters / oracle["file"])
    firsts = {}
    for mesh in model.summary.meshes:
        firsts.setdefault(mesh.node, []).append(mesh.first_vertex)
    chosen = [firsts[node][primitive] + vertex for node, primitive, vertex in oracle["vertices"]]
    for clip in oracle["clips"]:
        index = None if clip["index"] < 0 else clip["index"]
        for sample in clip["samples"]:
            joints = model.pose(index, sample["t"], loop=False)[..., 3]
            vertices = model.pose(index, sample["t"], loop=False, output="vertices")[chosen]
            assert_allclose(joints.ravel(), sample["joints"][0], atol=2e-5 * oracle["size"])
            assert_allclose(vertices.ravel(), sample["vertices"], atol=2e-5 * oracle["size"])


def test_a_rig_of_the_callers_arrays_on_paper(device):
    model = Model(walker())

    def assert_posed(clip, time, output, expected):
        assert_allclose(model.pose(clip, time, output=output, device=device), expected, atol=2e-6)

    arm = np.array([[HALF, -HALF, 0, 0], [HALF, HALF, 0, 1], [0, 0, 1, 0]])
    assert_posed("turn", 1, "joints", [arm, np.eye(3, 4)])
    arm[:, 3] = HALF, 1 - HALF, 0
    assert_posed("turn", 1, "palette", [arm, np.eye(3, 4)])
    assert_posed("turn", 1, "vertices", arm[:, :3].T + arm[:, 3])
    assert_posed("turn", 1, "normals", [[0, (2 / 3) ** 0.5, 3**-0.5]] * 3)
    assert_posed("swell", [0.25, 0.5], "morph_weights", [[0.25], [0.5]])
    assert_posed("swell", 0.25, "vertices", np.eye(3) + (0, 0, 1))
    assert model.root_motion("walk", 0, 2.5).position == pytest.approx((5, 0, 0))
    assert model.triangles.tolist() == [[0, 1, 2]]
    assert repr(model) == "<Model: a palette of 2, 3 vertices, clips ['walk', 'turn', 'swell']>"


def test_attachments_end_the_palette():
    model = Model(walker()).select(used_joints_only=True, attachments="hips")
    assert [(each.node, each.skin, each.joint) for each in model.palette] == [
        (1, 0, 0),
        (0, None, None),
    ]
    for each in (model, pickle.loads(pickle.dumps(model))):
        assert_allclose(each.pose("walk", 0.5)[..., 3], [(1, 1, 0), (1, 0, 0)])


def test_skin_and_bounds(characters, device):
    knight = Model.load(characters / "humanoid/Knight.glb")
    palettes = knight.pose(2, TIMES, output="palette", skin="all")
    positions, normals = knight.skin(palettes, device=device)
    assert_same(positions, knight.pose(2, TIMES, output="vertices"))
    assert_same(normals, knight.pose(2, TIMES, output="normals"))
    assert knight.triangles.max() == positions.shape[1] - 1
    boxes = knight.bounds(palettes, device=device)
    assert (boxes[:, :1] <= positions).all() and (positions <= boxes[:, 1:]).all()
    assert (np.ptp(boxes, axis=1) < 2 * np.ptp(positions, axis=1)).all()
    with pytest.raises(ValueError, match='skin="all"'):
        knight.skin(knight.pose(2, TIMES, output="palette"))


def test_skin_with_morph_weights_into_one_vertex_buffer():
    model = Model(walker())
    buffer = np.zeros((1, 3, 6), np.float32)
    model.skin(
        model.pose(None, [0], output="palette"), [[0.5]], out=(buffer[..., :3], buffer[..., 3:])
    )
    assert_allclose(
        buffer[0], np.hstack([np.eye(3) + (0, 0, 2), np.full((3, 3), 3**-0.5)]), atol=1e-6
    )


@pytest.mark.parametrize("output", ["joints", "normals"])
def test_forms_of_times(figure, output):
    def pose(times, **keywords):
        return figure.pose("wave", times, output=output, **keywords)

    expected = pose(np.arange(6.0))
    row = expected.shape[1:]
    for same in (range(6), list(range(6)), np.arange(6, dtype="u1"), np.arange(6, dtype=">f4")):
        assert_same(pose(same), expected)
    assert_same(pose(4), expected[4])
    assert_same(pose(np.arange(6.0)[::-2]), expected[::-2])
    table = np.asfortranarray(np.arange(6.0).reshape(2, 3))
    out = np.zeros((2, 3, *row), np.float32, order="F")
    assert pose(table, out=out) is out
    assert_same(out, expected.reshape(out.shape))
    assert pose([]).shape == (0, *row)


def test_more_times_than_a_batch(figure):
    times = np.arange(2 + 2**23 // (6 * figure.summary.vertices)) / 7
    vertices = figure.pose("run", times, output="vertices")
    assert_same(vertices[[0, -1]], figure.pose("run", times[[0, -1]], output="vertices"))


def test_a_pickle_needs_no_file_and_no_callers_array(characters, tmp_path):
    fox = Model.load(shutil.copy(characters / "khronos/Fox.glb", tmp_path), paint=True)
    (tmp_path / "Fox.glb").unlink()
    for twin in (pickle.loads(pickle.dumps(fox)), copy.deepcopy(fox), Model(fox.rig)):
        assert_same(
            twin.pose("Run", TIMES, output="normals"), fox.pose("Run", TIMES, output="normals")
        )
        assert_same(twin.rig.textures[0].pixels, fox.rig.textures[0].pixels)
    rig = walker()
    model = Model(rig)
    rig.meshes[0].positions[:] = 0
    assert_allclose(pickle.loads(pickle.dumps(model)).pose(output="vertices"), np.eye(3))


def test_other_threads_run_meanwhile(figure):
    times = np.zeros(2000)
    out = figure.pose("run", times)
    assert_releases_gil(lambda: figure.pose("run", times, out=out))


def test_threads_share_a_model():
    model = Model.figure()
    jobs = [(clip, output) for clip in model.clips for output in OUTPUTS]

    def pose(job):
        return model.pose(job[0], np.arange(20) / 9, output=job[1])

    with ThreadPoolExecutor(4) as pool:
        for job, found in zip(jobs, list(pool.map(pose, jobs)), strict=True):
            assert_same(found, pose(job))


@pytest.mark.parametrize(
    ("arguments", "keywords", "error", "words"),
    [
        (["Run"], {}, ValueError, "no clip 'Run'.*'run'"),
        ([4], {}, IndexError, "no clip 4"),
        ([TIMES], {}, TypeError, "name or its index"),
        ([0.5], {}, TypeError, "name or its index"),
        (["run", [np.nan]], {}, ValueError, "time"),
        (["run", [1j]], {}, TypeError, "complex"),
        (["run"], {"output": "bones"}, ValueError, "joints, palette"),
        (["run"], {"root_motion": "fly"}, ValueError, "travel"),
        (["run"], {"skin": 1}, IndexError, "no skin 1"),
        (["run", [0]], {"out": np.zeros((2, 64, 3, 4), "f4")}, ValueError, r"\(1, 64, 3, 4\)"),
    ],
)
def test_bad_poses(figure, arguments, keywords, error, words):
    with pytest.raises(error, match=words):
        figure.pose(*arguments, **keywords)


def test_bad_rigs_and_files(tmp_path):
    with pytest.raises(ValueError, match="parent"):
        Model(Rig([Node("a", 7)]))
    with pytest.raises(TypeError, match="Model.load"):
        Model("fox.glb")
    with pytest.raises(ValueError, match="3 rows, but there are 2 times"):
        Track(0, "position", [0, 1], np.zeros((3, 2)))
    with pytest.raises(TypeError, match="RigMesh.triangles takes integers"):
        Model(Rig([Node()], meshes=[RigMesh(np.eye(3), [[0, 1, 1.5]])]))
    with pytest.raises(ValueError, match="no skin"):
        Model(Rig([Node()])).pose()
    with pytest.raises(FileNotFoundError):
        Model.load(tmp_path / "absent.glb")
    (tmp_path / "cut.glb").write_bytes(b"glTF\2\0\0\0")
    with pytest.raises(OSError, match="cut.glb"):
        read_rig(tmp_path / "cut.glb")
