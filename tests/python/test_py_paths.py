"""GridMap. tests/cli/test_paths.py checks the lengths themselves."""

import pickle

import numpy as np
import pytest

import twinbit


@pytest.fixture
def grid(rng):
    costs = rng.integers(0, 5, (40, 50)) * 0.5
    costs[:3, :3] = costs[-3:, -3:] = 1
    return twinbit.GridMap(costs)


def test_paths_lengths_and_fields_agree(grid, device):
    lengths, flow = grid.field((49, 39), device=device)
    starts = np.argwhere(grid.costs != 0)[::37, ::-1]
    expected = lengths[starts[:, 1], starts[:, 0]]
    assert np.isfinite(expected).sum() > 20
    assert np.array_equal(grid.lengths(starts, (49, 39), device=device), expected)
    for start, (cells, length) in zip(starts, grid.paths(starts, (49, 39)), strict=True):
        assert length == lengths[start[1], start[0]]
        assert np.array_equal(grid.path(start, (49, 39))[0], cells)
        steps = [grid.steps[flow[y, x]] for x, y in cells[:-1]]
        assert list(map(tuple, np.diff(cells, axis=0))) == steps


def test_a_map_is_read_and_pickled(grid, tmp_path):
    np.save(tmp_path / "costs.npy", grid.costs)
    for other in twinbit.GridMap.read(tmp_path / "costs.npy"), pickle.loads(pickle.dumps(grid)):
        assert (other.width, other.height) == (50, 40)
        assert np.array_equal(other.field((0, 0))[0], grid.field((0, 0))[0])


def test_no_path_and_bad_cells():
    grid = twinbit.GridMap(np.array([[True, False, True]]))
    cells, length = grid.path((0, 0), (2, 0))
    assert (cells.shape, length) == ((0, 2), np.inf)
    assert grid.lengths([], []).shape == (0,)
    with pytest.raises(ValueError, match="the start 1,0 is blocked"):
        grid.path((1, 0), (2, 0))
    with pytest.raises(ValueError, match="query 1: the goal 3,0 is outside"):
        grid.lengths([(0, 0), (0, 0)], [(2, 0), (3, 0)])
    with pytest.raises(TypeError, match="goals takes integers"):
        grid.field((0.5, 0))


def test_one_start_serves_many_goals_on_a_map_of_lists():
    grid = twinbit.GridMap([[True, True, True, False, True]])
    assert grid.lengths((0, 0), [(2, 0), (1, 0), (4, 0)]).tolist() == [2, 1, np.inf]
