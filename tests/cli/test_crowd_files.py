"""Real models, against the poses that three.js computed and those worked out on paper."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from conftest import IN_CI, ROOT, shared_data
from crowd_driver import info, pose
from driver import assert_same, assert_within

FOLDER = ROOT.parent / "shared/data/characters"


def files_like(*patterns):
    """Without the folder, one case stands for them all, and says that it is absent."""
    found = [str(path.relative_to(FOLDER)) for each in patterns for path in FOLDER.glob(each)]
    return sorted(found) or ["absent"]


@pytest.fixture(scope="session")
def characters():
    return shared_data("characters")


@pytest.mark.parametrize("file", files_like("*/*.glb", "*/*.gltf"))
def test_every_model_loads_and_poses(twinbit, characters, file):
    report = info(twinbit, characters / file)
    clip = ["--clip", len(report["clips"]) - 1] if report["clips"] else []
    vertices = pose(twinbit, characters / file, [0.3], *clip, output="vertices")
    assert vertices.shape == (1, report["vertices"], 3)
    assert np.isfinite(vertices).all()
    assert np.ptp(vertices) > 0


@pytest.mark.parametrize("file", files_like("poses/*.json"))
def test_the_poses_of_three_js(on_device, characters, file, record_property):
    oracle = json.loads((characters / file).read_text())
    model = characters / oracle["file"]
    report = info(on_device, model)
    starts = {}
    for mesh in report["meshes"]:
        starts.setdefault(mesh["node"], []).append(mesh["first_vertex"])
    errors = []

    def compare(found, expected):
        errors.extend(np.abs(found.reshape(len(found), -1) - expected).ravel() / oracle["size"])

    for clip in oracle["clips"]:
        times = [sample["t"] for sample in clip["samples"]]
        # Rotations are normalised here, which three.js leaves undone.
        samples = [sample.get("unit", sample) for sample in clip["samples"]]
        options = ["--clamp"]
        if clip["index"] >= 0:
            options += ["--clip", clip["index"]]
            assert report["clips"][clip["index"]]["duration"] == pytest.approx(clip["duration"])
        for skin in range(len(oracle["skins"])):
            joints = pose(on_device, model, times, *options, "--skin", skin)
            compare(joints[..., 3], [sample["joints"][skin] for sample in samples])
        vertices = pose(on_device, model, times, *options, output="vertices")
        for kind in ("vertices", "rigidVertices"):
            rows = [starts[node][primitive] + vertex for node, primitive, vertex in oracle[kind]]
            compare(vertices[:, rows], [sample[kind] for sample in samples])
    record_property("worst_error", np.max(errors))
    assert np.max(errors) <= 1e-5


@pytest.mark.parametrize("file", files_like("edge/*.gltf"))
def test_edge_cases(on_device, characters, file):
    cases = json.loads((characters / "edge/expected.json").read_text())
    (checks,) = [case["checks"] for case in cases if "edge/" + case["file"] == file]
    clip = ["--clip", 0] if "animations" in json.loads((characters / file).read_text()) else []
    times = [check["t"] for check in checks]
    vertices = pose(on_device, characters / file, times, "--clamp", *clip, output="vertices")
    assert_within(vertices[:, 0], np.array([check["want"] for check in checks]), 2e-6)


def farthest(points, others):
    """How far one of `points` can be from all of `others`."""
    return max(np.linalg.norm(others - point, axis=1).min() for point in points)


@pytest.mark.parametrize("flags", [[], ["-c"], ["-cc"]], ids=str)
@pytest.mark.parametrize(
    ("file", "clip"), [("khronos/Fox.glb", "Walk"), ("humanoid/Mannequin.glb", "Walk_Loop")]
)
def test_a_packed_model_has_its_sources_shape(twinbit, characters, file, clip, flags):
    if not shutil.which("gltfpack"):
        (pytest.fail if IN_CI else pytest.skip)("gltfpack is absent")
    packing = ["gltfpack", "-i", characters / file, "-o", twinbit.folder / "packed.glb", *flags]
    subprocess.run(packing, check=True, capture_output=True)
    # gltfpack reorders and rounds vertices, and resamples at 30 Hz; these times are on its keys.
    options = [0.1, 0.4], "--clip", clip
    source = pose(twinbit, characters / file, *options, output="vertices")
    packed = pose(twinbit, "packed.glb", *options, output="vertices")
    tolerance = 2e-3 * np.abs(source).max()
    for ours, theirs in zip(packed, source, strict=True):
        assert farthest(ours[::17], theirs) < tolerance
        assert farthest(theirs[::17], ours) < tolerance
    assert farthest(packed[0, ::17], source[1]) > 10 * tolerance


def test_chosen_meshes_are_those_of_the_whole(twinbit, characters):
    knight = characters / "humanoid/Knight.glb"
    meshes = info(twinbit, knight)["meshes"]
    rigid = next(mesh for mesh in meshes if mesh["skin"] is None)
    skinned = next(mesh for mesh in meshes if mesh["skin"] == 0)
    names = [skinned["name"], rigid["name"]]
    whole = pose(twinbit, knight, [0.2], "--clip", 1, output="vertices")
    some = pose(twinbit, knight, [0.2], "--clip", 1, "--meshes", ",".join(names), output="vertices")
    parts = [
        whole[:, m["first_vertex"] :][:, : m["vertices"]] for m in meshes if m["name"] in names
    ]
    assert_same(some, np.concatenate(parts, axis=1))


def test_a_models_clips_fit_its_copy_without_them(twinbit, characters):
    source = characters / "khronos/Fox.glb"
    bare = source.read_bytes().replace(b'"animations"', b'"unknownkey"')
    (twinbit.folder / "bare.glb").write_bytes(bare)
    assert info(twinbit, "bare.glb")["clips"] == []
    borrowed = pose(twinbit, "bare.glb", [0.3, 1], "--clips-from", source, "--clip", "Run")
    assert_same(borrowed, pose(twinbit, source, [0.3, 1], "--clip", "Run"))
