"""Lengths are checked against the published ones, and against SciPy's Dijkstra."""

import csv
import itertools

import numpy as np
import pytest
from PIL import Image
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

STEPS = [(1, 1), (-1, 1), (-1, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (0, -1)]
SMALL = "type octile\nheight 3\nwidth 5\nmap\n.T.@.\n.G.@.\nS..W.\n"
QUERIES = "version 1\n0\tmy map.map\t5\t3\t0\t0\t2\t0\t4\n0 a 5 3 0 0 4 2 0\n0 a 5 3 4 1 4 1 0\n"


def scipy_lengths(costs, goals):
    width = costs.shape[1]
    padded = np.pad(costs.astype(float), 1)
    edges = []
    for (y, x), (dx, dy) in itertools.product(np.argwhere(costs), STEPS):
        if padded[y + 1 + dy, x + 1 + dx] * padded[y + 1, x + 1 + dx] * padded[y + 1 + dy, x + 1]:
            mean = (padded[y + 1, x + 1] + padded[y + 1 + dy, x + 1 + dx]) / 2
            edges.append((mean * np.hypot(dx, dy), y * width + x, (y + dy) * width + x + dx))
    lengths, starts, ends = zip(*edges, strict=True)
    graph = coo_array((lengths, (np.int32(starts), np.int32(ends))), (costs.size, costs.size))
    indices = [y * width + x for x, y in goals]
    return dijkstra(graph, indices=indices, min_only=True).reshape(costs.shape)


def rows_of(file):
    with file.open(newline="") as text:
        return list(csv.DictReader(text))


@pytest.fixture
def small(twinbit):
    (twinbit.folder / "a.map").write_text(SMALL)
    return twinbit


@pytest.mark.parametrize("name", ["8room_000", "AR0602SR", "maze512-32-0", "random512-10-0"])
def test_every_published_length_is_met(twinbit, maps, name):
    scenario = maps / f"{name}.map.scen"
    report = twinbit.report("paths", maps / f"{name}.map", "out.csv", "--queries", scenario)
    published = np.loadtxt(scenario, skiprows=1, usecols=8)
    found = [float(row["length"]) for row in rows_of(twinbit.folder / "out.csv")]
    np.testing.assert_allclose(found, published, rtol=0, atol=0.01)
    assert report["queries"] == report["as_published"] == len(published)


@pytest.mark.parametrize(("most", "unit"), [(1, 1), (9, 1), (65535, 1), (40, 0.25), (9, 2**20)])
def test_fields_and_paths_are_scipys(on_device, most, unit):
    random = np.random.default_rng(most)
    costs = random.integers(1, most + 1, (45, 70)) * (random.random((45, 70)) > 0.2) * unit
    costs[:4, :4] = costs[-4:, -4:] = unit
    np.save(on_device.folder / "costs.npy", costs)
    on_device("paths", "costs.npy", "two.npy", "--field", "0,0:69,44")
    expected = scipy_lengths(costs, [(0, 0), (69, 44)])
    np.testing.assert_allclose(np.load(on_device.folder / "two.npy"), expected, rtol=2e-8)

    on_device("paths", "costs.npy", "one.csv", "--field", "0,0", "--flow", "flow.npy")
    report = on_device.report("paths", "costs.npy", "path.npy", "--from", "69,44", "--to", "0,0")
    assert report["length"] == pytest.approx(scipy_lengths(costs, [(0, 0)])[44, 69], rel=2e-8)
    assert float(rows_of(on_device.folder / "one.csv")[-1]["length"]) == report["length"]
    cells, flow = np.load(on_device.folder / "path.npy"), np.load(on_device.folder / "flow.npy")
    assert list(map(tuple, np.diff(cells, axis=0))) == [STEPS[flow[y, x]] for x, y in cells[:-1]]


def test_ties_go_to_the_diagonal(on_device):
    np.save(on_device.folder / "open.npy", np.ones((2, 4), bool))
    on_device("paths", "open.npy", "out.csv", "--from", "0,0", "--to", "3,1")
    assert (on_device.folder / "out.csv").read_text() == "x,y\n0,0\n1,1\n2,1\n3,1\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_queries_as_windows_saves_them(twinbit, encoding):
    for name, text in ("a.map", SMALL), ("a.scen", QUERIES):
        (twinbit.folder / name).write_text(text + "\n", encoding, newline="\r\n")
    twinbit("paths", "a.map", "out.csv", "--queries", "a.scen")
    assert [row["length"] for row in rows_of(twinbit.folder / "out.csv")] == ["4", "inf", "0"]


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_dark_pixels_are_walls(twinbit, mode):
    picture = Image.fromarray(np.uint8([[255, 0, 255], [255, 255, 255]])).convert(mode)
    picture.save(twinbit.folder / "a.png")
    assert twinbit.report("paths", "a.png", "b.png", "--from", "0,0", "--to", "2,0")["length"] == 4
    drawn = np.asarray(Image.open(twinbit.folder / "b.png"))[16::32, 16::32]
    assert drawn[0, 1].max() < 64
    assert (drawn[1] == (222, 44, 44)).all()


def test_no_path_is_no_failure(small):
    assert "inf" in small("paths", "a.map", "out.csv", "--from", "0,0", "--to", "4,0").stdout
    assert rows_of(small.folder / "out.csv") == []


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--from 1,0 --to 0,0", 1, "the start 1,0 is blocked"),
        ("--from=-1,0 --to 0,0", 1, "the start -1,0 is outside"),
        ("--from 0,0 --to 0,3", 1, "the goal 0,3 is outside"),
        ("--field 0,0:3,2", 1, "the goal 3,2 is blocked"),
        ("--queries a.scen", 1, "a.scen: line 5: the start 3,0 is blocked"),
        ("--from 0,0", 2, "--from needs --to"),
        ("--field 0,0 --queries a.scen", 2, "give one of"),
        ("--field 0", 2, "give X,Y"),
    ],
)
def test_bad_cells_are_named(small, options, status, words):
    (small.folder / "a.scen").write_text(QUERIES + "0 a 5 3 3 0 0 0 1\n")
    assert words in small("paths", "a.map", "out.csv", *options.split(), status=status).stderr
    assert not (small.folder / "out.csv").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("S..W.\n", "", "ends after 2 of its 3 rows"),
        (".G.@.", ".G.@", "line 6: the row has 4 cells"),
        ("G", "?", "line 6: the cell at x = 1"),
        ("height 3", "height 2", "line 7: there are more rows"),
        ("height 3", "height 9999999", "too short"),
        ("width 5\n", "", "before its width"),
    ],
)
def test_damaged_maps_are_named(twinbit, old, new, words):
    (twinbit.folder / "a.map").write_text(SMALL.replace(old, new))
    assert words in twinbit("paths", "a.map", "out.npy", "--field", "0,0", status=1).stderr


@pytest.mark.parametrize(("cost", "words"), [(-1, "-1"), (np.nan, "nan"), (1e-9, "1e-09")])
def test_bad_costs_are_named(twinbit, cost, words):
    np.save(twinbit.folder / "a.npy", [[1, cost]])
    refusal = twinbit("paths", "a.npy", "out.npy", "--field", "0,0", status=1).stderr
    assert f"the cell 1,0 costs {words}" in refusal


@pytest.mark.parametrize(
    "arguments",
    [
        "a.npy ./a.npy --field 0,0",
        "a.npy out.csv --field 0,0 --flow a.npy",
        "a.npy a.csv --queries a.csv",
    ],
)
def test_no_input_is_written_over(twinbit, arguments):
    np.save(twinbit.folder / "a.npy", np.ones((3, 5)))
    (twinbit.folder / "a.csv").write_text(QUERIES)
    before = {path: path.read_bytes() for path in twinbit.folder.iterdir()}
    assert "would be written over" in twinbit("paths", *arguments.split(), status=2).stderr
    assert {path: path.read_bytes() for path in twinbit.folder.iterdir()} == before


def test_a_cell_may_have_spaces(small):
    assert small.report("paths", "a.map", "o.csv", "--from", "0, 0", "--to", " 0 ,2")["length"] == 2


def test_a_picture_that_is_all_dark_is_named(twinbit):
    Image.fromarray(np.ones((3, 3), np.uint8)).save(twinbit.folder / "mask.png")
    said = twinbit("paths", "mask.png", "out.npy", "--field", "0,0", status=1).stderr
    assert "mask.png: no cell is open" in said
