"""Meshes, worlds and their pictures."""

import gc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sim_support import SCENES, assert_same, box_mesh, interrupt, run_command

import twinbit
from twinbit import Model, Ocean, Walkers, World
from twinbit.mesh import Assembly, Paint, Part, PartShape, Surface, read_assembly, scenery
from twinbit.ocean import Ship, Touch, ship_model
from twinbit.world import Camera, Shot, Sun

SMALL = {"size": (96, 64), "grid": 64}
ABOVE = Camera((0, 30, 0))


def red_crate():
    box = box_mesh(8, 4, 8)
    shape = PartShape([Surface(box.positions, box.triangles, paint=Paint(color=(0.8, 0, 0)))])
    return Assembly([shape], [Part(matrix=np.eye(3, 4), name="crate")])


@pytest.fixture(scope="module")
def drawing():
    """Skips where there is no renderer, or no device for it."""
    try:
        World().render(**SMALL)
    except twinbit.DeviceError as error:
        has_vulkan = any("vulkan" in each.name and not each.problem for each in twinbit.devices())
        if has_vulkan and "has no renderer" not in str(error):
            raise
        pytest.skip(str(error))


def test_a_mesh_comes_back_from_its_file(tmp_path):
    box = box_mesh(1, 2, 3)
    twinbit.write_mesh(tmp_path / "box.glb", box)
    back = twinbit.read_mesh(str(tmp_path / "box.glb"))
    assert_allclose(back.positions[back.triangles], box.positions[box.triangles])
    assert repr(back) == "Mesh(positions=<float32 (8, 3)>, triangles=<uint32 (12, 3)>)"
    (shape,) = read_assembly(tmp_path / "box.glb").shapes
    assert_same(shape.surfaces[0].positions, back.positions)
    with pytest.raises(ValueError, match="keel"):
        twinbit.read_mesh(tmp_path / "box.glb", node="keel")
    with pytest.raises(ValueError, match="9"):
        twinbit.write_mesh(tmp_path / "bad.glb", twinbit.Mesh(np.eye(3), [(0, 1, 9)]))
    assert not (tmp_path / "bad.glb").exists()


def test_an_obj_file(tmp_path):
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n")
    mesh = twinbit.read_mesh(tmp_path / "a.obj")
    assert mesh.positions[mesh.triangles].tolist() == [[[0, 0, 0], [2, 0, 0], [0, 3, 0]]]


def test_scenery():
    assert len(scenery("shipyard block", parts=321).parts) == 321
    with pytest.raises(ValueError, match="harbour"):
        scenery("castle")


def test_picking():
    world = World(
        Ocean(ships=Ship("raft", size=(4, 1, 2), draft=0.25, position=(50, 0))), parts=red_crate()
    )
    crate = world.pick(640, 360, camera=ABOVE)
    assert (crate.kind, crate.name, crate.index, crate.part) == ("part", "crate", 0, 0)
    assert crate.position == pytest.approx((0, 2, 0), abs=1e-6)
    raft = world.pick(5, 5, (10, 10), camera=Camera((50, 30, 0), (50, 0, 0)))
    assert (raft.kind, raft.name, raft.position[1]) == ("ship", "raft", pytest.approx(0.75))
    water = world.pick(640, 0, camera=ABOVE)
    assert (water.kind, water.index) == ("water", None)
    assert water.position == pytest.approx((0, 0, -30 * np.tan(np.radians(20))), abs=1e-3)
    assert world.pick(640, 0, camera=Camera((0, 10, 60), (0, 10, 0))) is None


def test_ships_crowds_and_the_camera_keep_one_clock():
    people = Walkers(Model.figure(), 8)
    people.resize(5)
    world = World(
        Ocean(ships=Ship("barge", size=(20, 4, 8), draft=2, speed=4)),
        crowds=people,
        shot=Shot(follow="barge", position=(0, 10, 30), target=(0, 0, 0)),
    )
    world.touch(Touch(0, 90, amplitude=0.3))
    world.advance_to(2)
    people.advance_to(2)
    assert_same(world.crowds[0].pose(), people.pose())
    assert world.camera.position == pytest.approx((8, 10, 30), abs=0.1)
    assert world.probe((1, 90))[0] != 0
    assert repr(world) == "<World at 2 s, with 1 ship and 5 characters>"
    interrupt(lambda: world.advance_to(1e7))
    barge, crowd = world.ships["barge"], world.crowds[0]
    world = None
    gc.collect()
    assert barge.state.position[0] > 7 and len(crowd.places()) == 5


def test_a_picture_is_the_commands(drawing, tmp_path):
    options = "--size", "96x64", "--grid", 64, "--time", 1
    run_command("render", SCENES / "wake.toml", tmp_path / "wake.png", *options)
    picture = twinbit.render(SCENES / "wake.toml", time=1, device="cpu", **SMALL)
    assert_same(picture, twinbit.read_image(tmp_path / "wake.png"))


def test_a_world_made_in_python_is_drawn(drawing):
    tug = ship_model("tug")
    ocean = Ocean(ships=tug.ship("tug", position=(40, 0), speed=5))
    crowd = Walkers(Model.figure(), 3, elevation=2, ground=[(2, 2), (4, 2), (4, 4), (2, 4)])
    with World(
        ocean,
        looks={"tug": tug.look},
        parts=red_crate(),
        crowds=crowd,
        colors={"shirt": [(0, 1, 0)]},
    ) as world:
        picture = world.render(camera=ABOVE, **SMALL)
        red, green, blue = picture[32, 48].astype(int)
        assert picture.shape == (64, 96, 3) and red > 2 * max(green, blue)
        assert picture[2, 2, 2] > picture[2, 2, 0]
        assert (world.render(camera=ABOVE, sun=Sun(elevation=3), **SMALL) != picture).any()
        assert_same(world.render(camera=ABOVE, **SMALL), picture)
        world.advance_to(1)
        assert world.render((32, 48), grid=64).shape == (48, 32, 3)
        assert world.ships[0].foam()[0].max() > 0
        with pytest.raises(ValueError, match="32"):
            world.render(grid=100)


def test_bad_worlds():
    with pytest.raises(TypeError, match="World.load"):
        World("harbour.toml")
    with pytest.raises(ValueError, match="no ship 'tug'"):
        World(shot=Shot(follow="tug"))
    with pytest.raises(ValueError, match="hat"):
        World(crowds=Walkers(Model.figure(), 1), colors={"hat": [(1, 0, 0)]})
    with pytest.raises(ValueError, match="shape 3"):
        World(parts=Assembly(parts=[Part(3)]))
    with pytest.raises(ValueError, match="elevation"):
        World(sun=Sun(elevation=120))
