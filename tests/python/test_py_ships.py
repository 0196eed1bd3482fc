"""Simulations and their ships."""

import copy
import csv
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from sim_support import SCENES, assert_same, box_mesh, run_command

from twinbit import Ocean
from twinbit.ocean import Foam, Ship, ShipState, Touch, Water, Wave, ship_model

G = 9.80665
BARGE = Ship("barge", size=(20, 4, 8), draft=2)


def test_motion_is_what_ocean_float_writes(tmp_path):
    file = tmp_path / "motion.csv"
    run_command("ocean", "float", SCENES / "regatta.toml", file, "--duration", 1, "--step", 0.05)
    rows = [[row[0], *row[2:]] for row in list(csv.reader(file.read_text().splitlines()))[1:]]
    motion = Ocean.load(SCENES / "regatta.toml").motion(1, step=0.05)
    assert_same(motion, np.array(rows, float).reshape(21, 3, 7))


def test_a_built_in_ship_is_the_scenes(tmp_path):
    (tmp_path / "tug.toml").write_text('[[ship]]\nhull = "tug"\nlength = 20\nspeed = 3')
    ocean = Ocean(ships=ship_model("tug").ship(length=20, speed=3))
    assert_same(ocean.motion(0.5), Ocean.load(tmp_path / "tug.toml").motion(0.5))


def test_a_hull_of_numpy_arrays_obeys_archimedes():
    hull = box_mesh(20, 4, 8)
    ocean = Ocean(ships=Ship(hull=hull, forward="x", mass=1025 * 20 * 8 * 1.5))
    hull.positions[:] = 0  # The ocean has its own copy.
    for each in (ocean, pickle.loads(pickle.dumps(ocean))):
        (info,) = each.ship_summaries
        assert (info.name, info.size) == ("ship1", (20, 4, 8))
        assert (info.draft, info.displacement) == pytest.approx((1.5, 240))


def test_a_chosen_draft_is_told():
    with pytest.warns(RuntimeWarning, match="barge: neither mass nor draft"):
        Ocean(ships=replace(BARGE, draft=None))


def test_one_share_stands_for_six():
    assert Ocean(ships=replace(BARGE, damping=0.25)).ships[0].damping == (0.25,) * 6
    with pytest.raises(ValueError, match="ship_model"):
        Ship(hull="tug")


def test_forces_on_paper():
    barge = Ocean(ships=BARGE).simulate().ships["barge"]
    lift = 1025 * G * 20 * 8
    assert barge.forces().buoyancy.force == pytest.approx((0, 2 * lift, 0), abs=1)
    sunk = barge.forces(ShipState(position=(0, -0.5, 0), velocity=(0, -1, 0)))
    assert sunk.buoyancy.force[1] == pytest.approx(2.5 * lift)
    assert sunk.damping.force[1] > 0
    barge.set_thrust(5000)
    assert barge.forces().drive.force[0] == pytest.approx(5000)


def test_state_and_matrix():
    barge = Ocean(ships=BARGE).simulate().ships[-1]
    barge.state = replace(barge.state, position=(5, 0, 7), yaw=90)
    assert (barge.state.yaw, barge.state.pitch, barge.state.roll) == pytest.approx((90, 0, 0))
    np.testing.assert_allclose(barge.matrix @ (10, 0, 0, 1), (5, 0, 17), atol=1e-9)
    assert "'barge' at x=5.0, z=7.0, heading 90" in repr(barge)


def test_orders():
    ships = [replace(BARGE, name=name, position=(0, 500 * at)) for at, name in enumerate("abc")]
    simulation = Ocean(ships=ships, wakes=False, step=0.1).simulate()
    steady, routed, circling = simulation.ships
    for ship in simulation.ships:
        ship.set_speed(3)
    steady.set_direction(-30)
    routed.set_route(np.array([[80, 540]]))
    circling.set_rudder(20)
    simulation.advance_to(150)
    assert simulation.time == pytest.approx(150)
    assert math.hypot(*steady.state.velocity) == pytest.approx(3, rel=0.02)
    assert math.remainder(steady.state.yaw + 30, 360) == pytest.approx(0, abs=1)
    assert math.dist(routed.state.position, (80, 0, 540)) < 20
    assert circling.state.angular_velocity[1] < -0.01


def test_a_simulation_has_its_oceans_water():
    ocean = Ocean.load(SCENES / "wake.toml")
    simulation = ocean.simulate()
    simulation.step(120)
    places = np.random.default_rng(1).uniform((0, -4), (16, 4), (50, 2))
    assert np.ptp(simulation.probe(places)[:, 0]) > 0.01
    assert_same(simulation.probe(places), ocean.probe(places, time=2))
    assert_same(simulation.grid((-8, -8, 8, 8), (9, 9)), ocean.grid((-8, -8, 8, 8), (9, 9), time=2))


def test_a_touch_starts_now():
    simulation = Ocean().simulate()
    simulation.advance_to(5)
    simulation.touch(Touch(1, 2, amplitude=0.2))
    simulation.advance_to(6)
    expected = Ocean(touches=Touch(1, 2, time=5, amplitude=0.2)).probe((2, 2, 6))
    assert expected[0] != 0
    assert_same(simulation.probe((2, 2)), expected)


def test_foam_lies_astern(device):
    simulation = Ocean(ships=replace(BARGE, speed=6)).simulate(foam=Foam(texels=64), device=device)
    simulation.advance_to(4)
    barge = simulation.ships[0]
    texture, (x0, z0, x1, z1) = barge.foam()
    assert texture.shape == (64, 64) and (x1 - x0, z1 - z0) == pytest.approx((240 * 63 / 64,) * 2)
    assert texture[:, :32].max() > 0.1 and texture[:, 40:].max() == 0
    row, column = np.unravel_index(texture.argmax(), texture.shape)
    place = (x0 + column * 240 / 64, 0, z0 + row * 240 / 64)
    assert barge.foam_at([place, (100, 0, 100)]) == pytest.approx([texture.max(), 0], abs=1e-4)


def test_save_restore_pickle_and_copy():
    simulation = Ocean.load(SCENES / "wake.toml").simulate(foam=Foam(texels=32))
    simulation.advance_to(1)
    simulation.ships["launch"].set_rudder(10)
    simulation.set_waves(Ocean(waves=Wave(amplitude=0.2, wavelength=30)), fade=0.5)
    assert simulation.add_ship(replace(BARGE, name="", position=(0, 40))).name == "ship3"
    saved = simulation.save()
    twins = [pickle.loads(pickle.dumps(simulation)), copy.copy(simulation), simulation]
    simulation.advance_to(2)
    expected = simulation.save()
    assert simulation.probe((3000, 0))[0] == pytest.approx(
        0.2 * math.cos(2 * (G * math.tau / 30) ** 0.5), abs=0.01
    )
    simulation.restore(saved)
    for twin in twins:
        assert twin.time == 1
        twin.advance_to(2)
        assert twin.save() == expected


def test_threads_take_turns():
    ocean = Ocean.load(SCENES / "wake.toml")
    shared, alone = ocean.simulate(), ocean.simulate()

    def work(_):
        shared.step()
        return shared.probe((0, 0)), shared.ships[0].forces(), shared.save()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(200)))
    alone.step(200)
    assert shared.save() == alone.save()


def test_misuse():
    simulation = Ocean(ships=BARGE).simulate()
    simulation.advance_to(1)
    with pytest.raises(ValueError, match="cannot go back"):
        simulation.advance_to(0.5)
    with pytest.raises(ValueError, match="time"):
        simulation.advance_to(math.inf)
    with pytest.raises(KeyError, match="'barge'"):
        simulation.ships["tug"]
    with pytest.raises(IndexError):
        simulation.ships[1]
    with pytest.raises(ValueError, match="foam"):
        simulation.ships[0].foam()
    with pytest.raises(ValueError, match="rudder"):
        simulation.ships[0].set_rudder(80)
    with pytest.raises(ValueError, match="damaged"):
        simulation.restore(simulation.save()[:-9])
    with pytest.raises(ValueError, match="gravity"):
        simulation.set_waves(Ocean(water=Water(gravity=1.6)))
    assert pickle.loads(pickle.dumps(simulation)).time == 1
