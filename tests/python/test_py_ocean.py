"""Ocean: against the command's bits, and against values worked out on paper."""

import copy
import math
import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sim_support import SCENES, assert_releases_gil, assert_same, interrupt, run_command

import twinbit
from twinbit import Ocean
from twinbit.ocean import Band, Ship, Spectrum, Touch, Water, Wave

G = 9.80665
SINE = Wave(amplitude=0.5, wavelength=40, steepness=0)
K = 2 * math.pi / 40
OMEGA = math.sqrt(G * K)


def scattered(count, latest, seed=1):
    random = np.random.default_rng(seed)
    return random.uniform((-10, -10, -1), (30, 10, latest), (count, 3))


def probe_by_command(scene, points, folder):
    np.save(folder / "points.npy", points)
    run_command("ocean", "probe", scene, folder / "points.npy", folder / "water.npy")
    return np.load(folder / "water.npy")


@pytest.fixture(scope="module")
def storm():
    return Ocean.load(SCENES / "storm.toml")


@pytest.fixture
def wake():
    return Ocean.load(SCENES / "wake.toml")


@pytest.mark.parametrize("name", ["storm", "pond", "wake"])
def test_probe_has_the_commands_bits(name, device, tmp_path):
    points = scattered(150, 4)
    points[:30, 2] = np.arange(30) / 60  # On the steps' very borders, and just before them.
    points[30:60, 2] = points[:30, 2] + 2 - 1e-10
    expected = probe_by_command(SCENES / f"{name}.toml", points, tmp_path)
    assert np.ptp(expected[:, 0]) > 1e-3
    ocean = Ocean.load(SCENES / f"{name}.toml")
    assert_same(ocean.probe(points, device=device), expected)
    assert_same(ocean.probe(points[-5:]), expected[-5:])


def test_a_wake_does_not_depend_on_what_was_asked_before(wake, tmp_path):
    points = scattered(40, 9)
    expected = probe_by_command(SCENES / "wake.toml", points, tmp_path)
    for row, point in enumerate(points):
        assert_same(wake.probe(point), expected[row])


def test_checkpoints_stay_few_and_true():
    def ocean():
        return Ocean(ships=Ship(size=(12, 2, 4), draft=1, speed=5, method="points"), step=1e-4)

    used = ocean()
    used.probe([0, 0, 0.9])
    assert 32 < len(used._history._checkpoints) <= 64
    assert_same(used.probe([-4, 1, 0.6]), ocean().probe([-4, 1, 0.6]))


def test_a_sine_wave_on_paper():
    x, z, time = scattered(50, 100).T
    phase = K * x - OMEGA * time
    water = Ocean(waves=SINE).probe(np.stack([x, z, time], -1))
    slope = -0.5 * K * np.sin(phase)
    np.testing.assert_allclose(water[:, 0], 0.5 * np.cos(phase), atol=1e-5)
    np.testing.assert_allclose(water[:, 1] / water[:, 2], -slope, atol=1e-5)
    np.testing.assert_allclose(water[:, 5], 0.5 * OMEGA * np.sin(phase), atol=1e-5)
    assert Ocean.PROBE_COLUMNS.index("velocity_y") == 5


def test_pressure_fades_with_depth():
    below = Ocean(waves=SINE).underwater([[0, -5, 0], [0, -400, 0], [0, 2, 0]], time=0)
    np.testing.assert_allclose(below[:, 0], [5.5, 400.5, -1.5], rtol=1e-6)
    np.testing.assert_allclose(below[:, 1], [5 + 0.5 * math.exp(-5.5 * K), 400, -1.5], atol=0.02)


def test_displace_moves_water_in_circles():
    ocean = Ocean(waves=Wave(amplitude=0.5, wavelength=40))
    rest = np.array([[x, 0, 3] for x in range(40)], np.float32)
    moved = ocean.displace(rest, 0)
    np.testing.assert_allclose(np.linalg.norm(moved[:, :3] - rest, axis=1), 0.5, atol=1e-5)
    np.testing.assert_allclose(ocean.displace(rest, 0, origin=(4e9, 0)), moved, atol=0.02)
    np.testing.assert_allclose(
        ocean.displace(rest, 0, origin=(20, 0))[:, 1], -moved[:, 1], atol=1e-5
    )


@pytest.mark.parametrize("name", ["storm", "wake"])
def test_grid_has_the_commands_bits_and_lies_within_bounds(name, tmp_path):
    scene, area = SCENES / f"{name}.toml", (-20, -10, 30, 15)
    options = "--size", "33x17", "--area", "-20,-10,30,15", "--time", 3
    run_command("ocean", "grid", scene, tmp_path / "grid.npy", *options)
    ocean = Ocean.load(scene)
    grid = ocean.grid(area, (33, 17), time=3)
    assert_same(grid, np.load(tmp_path / "grid.npy"))
    least, most = ocean.bounds(area, time=3)
    positions = grid[..., :3] + (-20, 0, -10)
    assert (least <= positions).all() and (positions <= most).all()
    out = np.zeros((17, 33, 6), np.float32)
    assert ocean.grid(area, time=3, out=out) is out
    assert_same(out, grid)


@pytest.mark.parametrize("name", ["storm", "wake"])
def test_forms_of_points(name):
    ocean = Ocean.load(SCENES / f"{name}.toml")
    points = np.array([[x, z, 1] for x in (-4, 0, 3) for z in (-1, 2)], float)
    expected = ocean.probe(points)
    read_only = np.broadcast_to(points, points.shape)
    for same in (points.tolist(), points.astype("i2"), points.astype(">f4"), read_only):
        assert_same(ocean.probe(same), expected)
    assert_same(ocean.probe(np.asfortranarray(points)), expected)
    assert_same(ocean.probe(points[::-2]), expected[::-2])
    assert_same(ocean.probe(points.reshape(3, 2, 3)), expected.reshape(3, 2, 7))
    assert_same(ocean.probe((-4, -1, 1)), expected[0])
    assert_same(ocean.probe(points[:, :2], time=1), expected)
    assert_same(ocean.probe(points[:, :2], time=points[:, 2]), expected)
    assert_same(ocean.probe((-4, -1), time=[0.5, 1])[1], expected[0])
    assert ocean.probe([]).shape == ocean.probe(np.zeros((0, 3))).shape == (0, 7)
    out = np.zeros((7, 3, 2), np.float32).transpose(1, 2, 0)
    assert ocean.probe(points.reshape(3, 2, 3), out=out) is out
    assert_same(out, expected.reshape(3, 2, 7))


def test_keywords_equal_the_scene_that_says_the_same(tmp_path):
    (tmp_path / "sea.toml").write_text("""
        water = {gravity = 9.7, density = 1000, depth = 30, current = [0.5, -0.25]}
        wave = [{amplitude = 0.2, period = 6, direction = 20, steepness = 0.5, phase = 40},
                {amplitude = 0.1, wavelength = 9, speed = 2}]
        touch = [{position = [1, 2], time = 0.25, amplitude = 0.05, wavelength = 3}]
        [[spectrum]]
        significant_height = 0.5
        peak_period = 5
        gamma = 2
        direction = 70
        spread = 15
        steepness = 0.25
        components = 24
        seed = 9
        [[spectrum]]
        wind_speed = 4
        components = 8
        [[ship]]
        size = [10, 3, 4]
        draft = 1
        center_of_mass = [0, -0.5, 0]
        gyration = [1.5, 2.5, 2.75]
        added_mass = [0.1, 0.6, 0.5, 0.3, 0.4, 0.2]
        damping = [0.02, 0.1, 0.3, 0.15, 0.2, 0.25]
        position = [3, -4]
        direction = 10
        thrust = 9000
        rudder = 5
    """)
    ocean = Ocean(
        water=Water(gravity=9.7, density=1000, depth=30, current=np.array([0.5, -0.25])),
        waves=[
            Wave(amplitude=0.2, period=6, direction=20, steepness=0.5, phase=40),
            Wave(amplitude=0.1, wavelength=9, speed=2),
        ],
        touches=Touch(1, 2, time=0.25, amplitude=0.05, wavelength=3),
        spectra=[
            Spectrum(
                significant_height=0.5,
                peak_period=5,
                gamma=2,
                direction=70,
                spread=15,
                steepness=0.25,
                components=24,
                seed=9,
            ),
            Spectrum(wind_speed=4, components=np.int64(8)),
        ],
        ships=Ship(
            size=(10, 3, 4),
            draft=1,
            center_of_mass=(0, -0.5, 0),
            gyration=(1.5, 2.5, 2.75),
            added_mass=(0.1, 0.6, 0.5, 0.3, 0.4, 0.2),
            damping=(0.02, 0.1, 0.3, 0.15, 0.2, 0.25),
            position=(3, -4),
            direction=10,
            thrust=9000,
            rudder=5,
        ),
    )
    loaded = Ocean.load(tmp_path / "sea.toml")
    for field in ("water", "waves", "spectra", "touches", "ships", "step", "wakes"):
        assert getattr(loaded, field) == getattr(ocean, field)
    points = scattered(50, 2)
    assert_same(ocean.probe(points), probe_by_command(tmp_path / "sea.toml", points, tmp_path))


def test_info_is_the_commands():
    ocean = Ocean.load(SCENES / "regatta.toml")
    report = run_command("ocean", "info", SCENES / "regatta.toml")
    assert vars(ocean.summary) == {key: report[key] for key in vars(ocean.summary)}
    assert [vars(wave) for wave in ocean.components] == report["waves"]
    for ship, told in zip(ocean.ship_summaries, report["ships"], strict=True):
        assert ship.size == (told.pop("length"), told.pop("height"), told.pop("beam"))
        assert {key: getattr(ship, key) for key in told} == told
    assert "64 waves" in repr(ocean) and "3 ships" in repr(ocean)
    assert repr(SINE) == "Wave(amplitude=0.5, wavelength=40, steepness=0)"


def test_measured_spectra(tmp_path, shared_data):
    flat = Spectrum(bands=[Band(0.1 + index / 100, 2.5) for index in range(10)])
    assert Ocean(spectra=flat).summary.significant_height == pytest.approx(2, rel=0.06)
    file = shared_data / "buoy/41010.data_spec"
    (tmp_path / "sea.toml").write_text(
        f'[[spectrum]]\nfile = "{file}"\nrecord = "2020-06-02 02:50"\nseed = 4'
    )
    ocean = Ocean(spectra=Spectrum.from_buoy(file, "2020-06-02 02:50", seed=4))
    points = scattered(20, 50)
    assert_same(ocean.probe(points), probe_by_command(tmp_path / "sea.toml", points, tmp_path))


def test_a_fade_goes_from_one_sea_to_the_other():
    rising = Ocean().fade(Ocean(waves=SINE), 10, 20)
    times = np.array([5, 15, 25])
    for ocean in (rising, pickle.loads(pickle.dumps(rising)), rising.replace(wakes=False)):
        heights = ocean.probe((0, 0), time=times)[:, 0]
        np.testing.assert_allclose(heights, [0, 0.25, 0.5] * np.cos(OMEGA * times), atol=1e-5)


@pytest.mark.parametrize("name", ["storm", "pond", "harbour"])
def test_a_pickle_needs_no_file(name, tmp_path):
    scene = shutil.copy(SCENES / f"{name}.toml", tmp_path)
    ocean = Ocean.load(scene)
    saved = pickle.dumps(ocean)
    (tmp_path / f"{name}.toml").unlink()
    points = scattered(20, 1)
    expected = ocean.probe(points)
    assert pickle.dumps(ocean) == saved
    for twin in (pickle.loads(saved), copy.copy(ocean), copy.deepcopy(ocean), ocean.replace()):
        assert_same(twin.probe(points), expected)


def test_threads_share_an_ocean(storm, wake):
    batches = [scattered(30, 3, seed) for seed in range(8)]
    for ocean in (storm, wake):
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(ocean.probe, batches))
        assert_same(np.array(found), ocean.replace().probe(np.array(batches)))


def test_other_threads_run_meanwhile(storm):
    points = scattered(2000, 3)
    assert_releases_gil(lambda: storm.probe(points))


def test_a_forked_child_probes(run_python):
    printed = run_python(f"""
        import multiprocessing
        ocean = twinbit.Ocean.load({str(SCENES / "wake.toml")!r})
        def hashed(time):
            return twinbit.hash(ocean.probe(np.ones((5000, 2)), time=time))
        expected = [hashed(2.0), hashed(1.0)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(hashed, [2.0, 1.0]) == expected)
    """)
    assert printed.split() == ["True"]


def test_ctrl_c_ends_a_long_run_up_and_harms_nothing(wake):
    interrupt(lambda: wake.probe([0, 0, 1e7]))
    assert_same(wake.probe([3, 1, 1]), wake.replace().probe([3, 1, 1]))


@pytest.mark.parametrize(
    ("fields", "error", "words"),
    [
        ({"waves": Wave(amplitude=9, wavelength=10)}, ValueError, "would loop"),
        (
            {"waves": Wave(amplitude="big", wavelength=10)},
            TypeError,
            "Wave.amplitude takes a number, not str",
        ),
        ({"waves": [(1, 20)]}, TypeError, "waves takes a twinbit.ocean.Wave, not tuple"),
        ({"water": Water(current=(1, 2, 3))}, ValueError, "Water.current takes 2"),
        ({"spectra": Spectrum(sea_state=2.5)}, TypeError, "sea_state takes an integer"),
        ({"spectra": Spectrum(sea_state=2, seed=-1)}, ValueError, "seed must be from 0"),
        ({"spectra": Spectrum(kind="calm")}, ValueError, "Spectrum.kind.*jonswap"),
        ({"touches": Touch(math.nan)}, ValueError, "nan"),
        ({"ships": Ship("brick", size=(2, 1, 1), mass=1e6)}, ValueError, "brick"),
        ({"ships": [Ship("twin", size=(2, 1, 1))] * 2}, ValueError, "twin"),
        ({"ships": Ship(hull=twinbit.Mesh(np.eye(3), [[0, 1, -2]]))}, ValueError, "Mesh.triangles"),
        ({"ships": Ship(hull=twinbit.Mesh(np.eye(4), [[0, 1, 2]]))}, ValueError, r"\(N, 3\)"),
        ({"step": 0}, ValueError, "step"),
    ],
)
def test_bad_oceans(fields, error, words):
    with pytest.raises(error, match=words):
        Ocean(**fields)


def test_bad_files(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.toml"):
        Ocean.load(tmp_path / "absent.toml")
    (tmp_path / "sea.toml").write_text("[[wave]]\namplitud = 1")
    with pytest.raises(ValueError, match="sea.toml:2.*amplitude"):
        Ocean.load(tmp_path / "sea.toml")


def test_bad_points(storm, wake):
    for ocean in (storm, wake):
        for points in ([[0, 0, math.nan]], [[0, 0, 1], [math.inf, 0, 1]], [[0, 0, 1e12]]):
            with pytest.raises(ValueError, match="nan|inf|1e\\+12|1000000000000"):
                ocean.probe(points)
        with pytest.raises(ValueError, match="x, z and time"):
            ocean.probe([[0, 0]])
        with pytest.raises(ValueError, match="x and z"):
            ocean.probe([[0, 0, 0]], time=1)
        with pytest.raises(TypeError):
            ocean.probe([["a", "b", "c"]])
        with pytest.raises(TypeError, match="NoneType"):
            ocean.probe(None)
        with pytest.raises(TypeError, match="complex"):
            ocean.probe([[0, 1j]], time=0)
        with pytest.raises(TypeError, match="float32"):
            ocean.probe([[0, 0, 0]], out=np.zeros((1, 7)))
        with pytest.raises(ValueError, match=r"\(1, 7\)"):
            ocean.probe([[0, 0, 0]], out=np.zeros((7, 1), np.float32))
