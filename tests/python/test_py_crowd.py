"""Crowds and walkers."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sim_support import assert_same, interrupt
from test_py_model import HALF, walker

from twinbit import Crowd, Model, Walkers
from twinbit.crowd import Activity, Transform

SQUARE = [(0, 0), (20, 0), (20, 20), (0, 20)]


@pytest.fixture(scope="module")
def model():
    rig = walker()
    return Model(replace(rig, masks=[rig.mask_below("arm")]))


@pytest.fixture(scope="module")
def figure():
    return Model.figure()


def test_each_character_has_its_models_pose(figure, model, device):
    crowd = Crowd([figure, model])
    crowd.reserve(3, figure)
    people = [crowd.spawn(figure) for _ in range(3)]
    for index, person in enumerate(people):
        person.play("run", start=index / 4, speed=2)
    crowd.spawn(model).play("turn")
    crowd.time = 0.25
    poses = crowd.pose(device=device)
    assert_same(poses[0], figure.pose("run", [0.5, 0.75, 1], output="palette"))
    assert_same(poses[1], model.pose("turn", [0.25], output="palette"))
    assert_same(people[1].pose(), poses[0][1])
    assert_same(people[0].pose(time=0.5), poses[0][2])
    outs = [np.zeros_like(each) for each in poses]
    assert crowd.pose(out=outs)[1] is outs[1]
    assert_same(outs[0], poses[0])
    assert repr(crowd) == "<Crowd of 4 characters at 0.25 s>"


def test_places_and_travel(model):
    crowd = Crowd(model)
    hero = crowd.spawn(position=(3, 0, 7), scale=2)
    hero.play("walk", root_motion="travel")
    crowd.time = 2.5
    assert_allclose(hero.node_matrix("arm")[:, 3], (13, 2, 7), atol=1e-5)
    assert hero.clip_time == 2.5
    hero.set_speed(0)
    crowd.time = 9
    assert hero.clip_time == 2.5
    hero.play(None)
    hero.place = Transform((1, 2, 3), (0, HALF, 0, HALF))
    assert_allclose(crowd.places(), [(1, 2, 3, 0, HALF, 0, HALF, 1, 1, 1)], atol=1e-6)


def test_steering_bends_the_way_into_an_arc(model):
    crowd = Crowd(model)
    hero = crowd.spawn()
    hero.steer(90, 2, speed=np.pi)  # A quarter of a circle of radius 4, from +z towards -x.
    crowd.time = 2
    assert_allclose(hero.place.position, (-4, 0, 4), atol=1e-3)


def test_fades_and_layers(model):
    def angle():
        matrix = hero.node_matrix("arm")
        return np.degrees(np.arctan2(matrix[1, 0], matrix[0, 0]))

    crowd = Crowd(model)
    hero = crowd.spawn()
    hero.play("turn", start=2, loop=False, fade=1)
    crowd.time = 0.5
    assert angle() == pytest.approx(45, abs=1e-3)
    hero.play("walk", start=0.5, speed=0)
    hero.set_layer(0, "turn", start=2, loop=False, weight=1 / 3, mask="arm")
    assert angle() == pytest.approx(30, abs=1e-3)
    assert hero.node_matrix(0)[0, 3] == pytest.approx(1)
    hero.set_layer(1, "turn", start=1, speed=0, blend="add")
    hero.fade_layer(0, 0, fade=1)
    crowd.time = 1
    assert angle() == pytest.approx(15 + 45, abs=1e-3)
    hero.remove_layer(1)
    assert angle() == pytest.approx(15, abs=1e-3)


def test_removal(model):
    crowd, other = Crowd(model), Crowd(model)
    first, second, last = (crowd.spawn(position=(x, 0, 0)) for x in range(3))
    with pytest.raises(ValueError, match="not in this crowd"):
        crowd.remove(other.spawn())
    crowd.remove(first)
    assert (list(crowd), last.row, first in crowd) == ([last, second], 0, False)
    assert crowd.pose("joints")[:, 1, 0, 3].tolist() == [2, 1]
    assert repr(first) == "<Character, removed>"
    with pytest.raises(ValueError):
        first.play("walk")


def test_misuse(model, figure):
    crowd = Crowd([model, figure])
    assert [each.shape for each in crowd.pose()] == [(0, 2, 3, 4), (0, 64, 3, 4)]
    with pytest.raises(ValueError, match="2 models"):
        crowd.spawn()
    with pytest.raises(ValueError, match="2 models"):
        crowd.pose(out=[])
    with pytest.raises(ValueError, match="layer"):
        crowd.spawn(model).set_layer(4, "walk")
    with pytest.raises(ValueError, match="'upper body'"):
        crowd.spawn(figure).set_layer(0, "wave", mask="legs")
    with pytest.raises(TypeError, match="Model"):
        Crowd(["fox.glb"])
    with pytest.raises(TypeError, match="pickled"):
        copy.copy(crowd)


def test_threads_take_turns(figure):
    crowd = Crowd(figure)

    def work(index):
        people = [crowd.spawn(position=(index, 0, 0)) for _ in range(20)]
        people[0].play("run")
        crowd.pose()
        for person in people[1:]:
            crowd.remove(person)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(60)))
    assert sorted(crowd.places()[:, 0]) == list(range(60))


def test_walkers_keep_to_their_ground_whatever_the_frames(figure, device):
    def people():
        clips = [Activity("walk", share=3), "idle"]
        return Walkers(figure, 50, clips=clips, ground=np.array(SQUARE), elevation=3, seed=7)

    leaping, stepping = people(), people()
    start = leaping.places()
    leaping.advance_to(30)
    for time in range(31):
        stepping.advance_to(time)
    assert_same(stepping.pose(device=device), leaping.pose())
    x, y, z = leaping.places()[:, :3].T
    assert (y == 3).all() and min(x.min(), z.min()) >= 0 and max(x.max(), z.max()) <= 20
    assert np.median(np.hypot(x - start[:, 0], z - start[:, 2])) > 2
    assert_allclose(leaping.bounds()[0, 1], 3)
    leaping.resize(20)
    assert_same(pickle.loads(pickle.dumps(leaping)).pose(), stepping.pose()[:20])
    with pytest.raises(ValueError, match="back"):
        leaping.advance_to(29)


def test_ctrl_c_stops_walkers(figure):
    people = Walkers(figure, 2000)
    interrupt(lambda: people.advance_to(1e8))
    assert people.time < 1e8
