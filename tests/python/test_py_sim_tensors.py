"""Oceans and crowds with PyTorch's and CuPy's arrays, which must give NumPy's bits."""

import contextlib
from types import SimpleNamespace

import numpy as np
import pytest
from sim_support import SCENES, assert_same

from twinbit import Crowd, Model, Ocean, Walkers
from twinbit.ocean import Foam

POINTS = np.random.default_rng(1).uniform((-9, -9, -1), (9, 9, 1), (4, 50, 3))


@pytest.fixture(params=["torch-cpu", "torch-cuda", "cupy"])
def kind(request):
    """A library's ways: arrays to it and from it, and a new stream, in which it is kept busy."""
    if request.param == "cupy":
        cupy = request.getfixturevalue("cupy")

        @contextlib.contextmanager
        def busy_cupy():
            with cupy.cuda.Stream(non_blocking=True):
                cupy.cumsum(cupy.ones(1 << 27))
                yield

        return SimpleNamespace(
            to=lambda array: cupy.asarray(array, blocking=True),
            back=lambda array: array.get(order="C"),
            busy=busy_cupy,
        )
    torch, place = request.getfixturevalue("torch"), request.param.removeprefix("torch-")
    if place == "cuda":
        request.getfixturevalue("cuda")

    @contextlib.contextmanager
    def busy_torch():
        with torch.cuda.stream(torch.cuda.Stream()):
            torch.cuda._sleep(50_000_000)
            yield

    def back(tensor):
        assert tensor.device.type == place
        return tensor.cpu().numpy()

    busy = busy_torch if place == "cuda" else contextlib.nullcontext
    return SimpleNamespace(to=lambda array: torch.tensor(array, device=place), back=back, busy=busy)


@pytest.mark.parametrize("device", [None, "cpu"])
@pytest.mark.parametrize("name", ["storm", "pond", "wake"])
def test_the_sea(kind, name, device):
    ocean = Ocean.load(SCENES / f"{name}.toml")
    given, area = kind.to(POINTS), (0, 0, 9, 9)

    def assert_as_numpy(query):
        expected = query(POINTS)
        with kind.busy():
            found = query(given * 1)  # It is not yet computed when the query is made.
            assert_same(kind.back(found), expected)

    assert_as_numpy(lambda points: ocean.probe(points, device=device))
    assert_as_numpy(lambda points: ocean.probe(points[::2, ::3], device=device))
    assert_as_numpy(lambda points: ocean.probe(points[..., :2], time=0.5, device=device))
    assert_as_numpy(lambda points: ocean.probe((1, 2), time=points[..., 2], device=device))
    assert_as_numpy(lambda points: ocean.underwater(points, time=np.arange(50) / 60, device=device))
    assert_as_numpy(lambda points: ocean.displace(points, 0.5, device=device))
    out = kind.to(np.zeros((20, 30, 6), np.float32))
    assert ocean.grid(area, time=1, out=out, device=device) is out
    assert_same(kind.back(out), ocean.grid(area, (30, 20), 1))
    wide = kind.to(np.zeros((4, 60, 9), np.float32))
    ocean.probe(given, out=wide[:, :50, :7], device=device)
    assert_same(kind.back(wide)[:, :50, :7], ocean.probe(POINTS))
    assert not kind.back(wide)[..., 7:].any()


def test_foam(kind):
    simulation = Ocean.load(SCENES / "wake.toml").simulate(foam=Foam(texels=64))
    simulation.advance_to(2)
    expected = simulation.ships[0].foam_at(POINTS)
    assert expected.max() > 0
    assert_same(kind.back(simulation.ships[0].foam_at(kind.to(POINTS))), expected)


@pytest.mark.parametrize("device", [None, "cpu"])
def test_poses(kind, device):
    figure, times = Model.figure(), POINTS[:2, :9, 0].astype(np.float32)
    given = kind.to(times)
    for output in ("joints", "compact", "vertices", "normals"):
        expected = figure.pose("run", times, output=output)
        with kind.busy():
            assert_same(
                kind.back(figure.pose("run", given * 1, output=output, device=device)), expected
            )
    palettes = figure.pose("run", times[0], output="palette")
    with kind.busy():
        posed = figure.pose("run", given[0], output="palette", device=device)
        positions, normals = figure.skin(posed, device=device)
        assert_same(kind.back(positions), figure.skin(palettes)[0])
        assert_same(kind.back(normals), figure.skin(palettes)[1])
        assert_same(kind.back(figure.bounds(posed, device=device)), figure.bounds(palettes))
    out = kind.to(np.zeros((9, figure.summary.vertices, 3), np.float32))
    figure.pose("run", times[0], output="vertices", out=out, device=device)
    assert_same(kind.back(out), figure.skin(palettes)[0])


def test_crowds_write_into_tensors(kind):
    figure = Model.figure()
    crowd, people = Crowd(figure), Walkers(figure, 30)
    for index in range(30):
        crowd.spawn(position=(index, 0, 0)).play("walk")
    out = kind.to(np.zeros((30, 64, 3, 4), np.float32))
    for time in (1, 5, 20):
        crowd.time = time
        people.advance_to(time)
        for each in (crowd, people):
            with kind.busy():
                assert each.pose(out=out) is out
                assert_same(kind.back(out), each.pose(device="cpu"))
