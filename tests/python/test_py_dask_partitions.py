"""twinbit.dask's probes and poses give the plain methods' bytes, whatever the partitions."""

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from dask_cases import assert_same, chunked

import twinbit
import twinbit.dask
from twinbit.ocean import Ship, Spectrum

OUTPUTS = ["joints", "palette", "compact", "vertices", "normals", "morph_weights"]


@pytest.fixture(scope="module")
def ocean():
    ship = Ship(size=(20, 4, 8), draft=1.3, speed=3)
    return twinbit.Ocean(spectra=Spectrum(sea_state=4), ships=ship)


@pytest.fixture(scope="module")
def figure():
    return twinbit.Model.figure()


def points_of(rng, shape, places):
    """Rows of that many places, near the ship, and a time."""
    return rng.uniform([-20] * places + [-0.2], [20] * places + [1.5], (*shape, places + 1))


@pytest.mark.parametrize(("question", "places"), [("probe", 2), ("underwater", 3)])
@pytest.mark.parametrize("shape", [(40,), (5, 6), (), (0,)])
def test_points_with_their_times(question, places, shape, ocean, rng):
    points = points_of(rng, shape, places)
    for _ in range(3):
        lazy = getattr(twinbit.dask, question)(ocean, chunked(rng, points, 12))
        assert_same(lazy, getattr(ocean, question)(points))


@pytest.mark.parametrize(
    ("shape", "times_shape"), [((9,), ()), ((9,), (9,)), ((), (7,)), ((4, 1), (5,)), ((3,), (2, 1))]
)
def test_times_that_are_broadcast(shape, times_shape, ocean, rng):
    places, times = points_of(rng, shape, 2)[..., :2], rng.uniform(0, 1, times_shape)
    expected = ocean.probe(places, times)
    assert_same(twinbit.dask.probe(ocean, places, times.tolist()), expected)
    for _ in range(4):
        lazy = twinbit.dask.probe(ocean, chunked(rng, places, 6), chunked(rng, times, 4))
        assert_same(lazy, expected)


def test_chunks_of_unknown_sizes(ocean, figure, rng):
    points = points_of(rng, (50,), 2)
    lazy, kept = da.from_array(points, 8), points[points[:, 0] > 0]
    lazy = lazy[lazy[:, 0] > 0]
    assert twinbit.dask.probe(ocean, lazy).compute().tobytes() == ocean.probe(kept).tobytes()
    poses = twinbit.dask.pose(figure, "run", lazy[:, 2]).compute()
    assert poses.tobytes() == figure.pose("run", kept[:, 2]).tobytes()


def test_a_data_frame_keeps_its_index(ocean, rng):
    points = points_of(rng, (30,), 3)
    table = pd.DataFrame(points, columns=["x", "y", "z", "time"], index=range(100, 130))
    frame = dd.from_pandas(table[["time", "z", "y", "x"]].assign(buoy="north"), npartitions=4)
    for lazy, rows, columns in [
        (twinbit.dask.probe(ocean, frame), ocean.probe(points[:, [0, 2, 3]]), ocean.PROBE_COLUMNS),
        (twinbit.dask.probe(ocean, frame, 1), ocean.probe(points[:, ::2], 1), ocean.PROBE_COLUMNS),
        (twinbit.dask.underwater(ocean, frame), ocean.underwater(points), ocean.UNDERWATER_COLUMNS),
    ]:
        expected = pd.DataFrame(rows, table.index, list(columns))
        pd.testing.assert_frame_equal(lazy.compute(), expected, check_exact=True)
    with pytest.raises(ValueError, match=r"lack the columns \['time'\]"):
        twinbit.dask.probe(ocean, frame[["x", "z"]])


@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("shape", [(20,), (3, 4), ()])
def test_poses(output, shape, figure, rng):
    times = rng.uniform(-1, 3, shape)
    options = {"output": output, "loop": len(shape) == 1, "root_motion": "travel"}
    lazy = twinbit.dask.pose(figure, "walk", chunked(rng, times, 8), **options)
    assert_same(lazy, figure.pose("walk", times, **options))


def test_a_chunk_of_poses_fits_the_chunk_size(figure):
    times = np.linspace(0, 2, 200)
    with dask.config.set({"array.chunk-size": "100KiB"}):
        lazy = twinbit.dask.pose(figure, "run", times)
    assert 50 * 1024 < lazy.blocks[0].nbytes <= 100 * 1024
    assert_same(lazy, figure.pose("run", times))


def test_equal_work_has_one_name_in_any_process(run_python):
    program = """
        import twinbit.dask
        from twinbit.ocean import Spectrum
        for state in 3, 4, 4:
            ocean = twinbit.Ocean(spectra=Spectrum(sea_state=state))
            print(twinbit.dask.probe(ocean, np.zeros((5, 3))).name)
        for clip in "run", "walk", "walk":
            print(twinbit.dask.pose(twinbit.Model.figure(), clip, np.zeros(5)).name)
    """
    names = run_python(program).split()
    assert [names.index(name) for name in names] == [0, 1, 1, 3, 4, 4]
    assert run_python(program).split() == names


def test_mistakes_are_told_at_once(ocean, figure):
    with pytest.raises(ValueError, match="x, z and time"):
        twinbit.dask.probe(ocean, da.zeros((10, 2)))
    with pytest.raises(ValueError, match="rows of x and z"):
        twinbit.dask.probe(ocean, da.zeros((10, 3)), time=1)
    with pytest.raises(ValueError, match="broadcast"):
        twinbit.dask.probe(ocean, da.zeros((10, 2)), time=da.zeros(7))
    with pytest.raises(TypeError, match="twinbit.Ocean, not str"):
        twinbit.dask.probe("sea.toml", da.zeros((10, 3)))
    with pytest.raises(ValueError, match="swim"):
        twinbit.dask.pose(figure, "swim", da.zeros(10))
