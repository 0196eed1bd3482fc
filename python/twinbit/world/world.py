"""A scene that runs."""

import os
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import TracebackType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._files import checked_name
from twinbit._records import Vector, count_of, index_of, listed
from twinbit._types import Device
from twinbit.crowd.walkers import Walkers, WalkersView, seconds_in_stage
from twinbit.mesh import Assembly
from twinbit.ocean.ocean import Ocean
from twinbit.ocean.simulation import LiveWater
from twinbit.world.views import Camera, ColorChoice, Hit, Shot, Sun

_SIZE = (1280, 720)
# Between stages, Python looks for Ctrl-C.
_SECONDS_IN_STAGE_OF_SHIPS = 0.25


class World(LiveWater):
    """An ocean, its ships, rigid parts and crowds, from time 0. Only `render` needs Vulkan.

    `looks` gives ships, by name, more to show than their bare hulls. `crowds` are copied, and start
    afresh. `colors` has, for the meshes of a name, linear colours of which each character gets one.
    As in `twinbit render`, ships have a `forecast` of 0.1 s unless they give one.

    >>> world = twinbit.World.load("examples/scenes/wake.toml")
    >>> world.advance_to(1)
    >>> x, _, z = world.ships["launch"].state.position
    >>> above = twinbit.world.Camera((x, 50, z), (x, 0, z))
    >>> world.pick(640, 360, camera=above).name
    'launch'
    """

    def __init__(
        self,
        ocean: Ocean | None = None,
        *,
        looks: Mapping[str, Assembly] | None = None,
        parts: Assembly | Sequence[Assembly] = (),
        crowds: Walkers | Sequence[Walkers] = (),
        colors: Mapping[str, Sequence[Vector]] | None = None,
        shot: Shot | None = None,
        sun: Sun | None = None,
    ) -> None:
        ocean, shot = ocean or Ocean(), shot or Shot()
        if not isinstance(ocean, Ocean):
            raise TypeError(
                f"World takes an Ocean, not {type(ocean).__name__}; World.load reads a file"
            )
        names = [ship.name for ship in ocean.ships]
        ship_looks = [Assembly()] * len(names)
        for name, look in (looks or {}).items():
            ship_looks[index_of(name, names, "ship")] = look
        if shot.follow is not None:
            shot = replace(shot, follow=index_of(shot.follow, names, "ship"))
        crowds = listed(crowds)
        dressed = _dressed(crowds, colors or {})
        world = _native.World(
            ocean._native_spec, ship_looks, listed(parts), dressed, shot, sun or Sun()
        )
        self._adopt(world, ocean)
        for ours, given in zip(self.crowds, crowds, strict=True):
            ours.resize(len(given))
        if ocean._fades:
            self.set_waves(ocean)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "World":
        """Reads a TOML scene and the files that it names. See docs/scenes.md."""
        loaded = _native.World(checked_name(path))
        for remark in loaded.warnings():
            warnings.warn(remark, RuntimeWarning, stacklevel=2)
        world = cls.__new__(cls)
        world._adopt(loaded, Ocean._of(loaded.spec()))
        return world

    def _adopt(self, world: _native.World, ocean: Ocean) -> None:
        super().__init__(world.ocean(), ocean)
        self._world = world
        self._drawn_with: Device = None  # The renderer borrows a Placement's callbacks.
        self.crowds = tuple(
            WalkersView(world.walkers(at), self._lock) for at in range(world.crowd_count())
        )

    def __repr__(self) -> str:
        characters = count_of(sum(map(len, self.crowds)), "character")
        return (
            f"<World at {self.time:g} s, with {count_of(len(self.ships), 'ship')} and {characters}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(
            "a World cannot be pickled or copied; an Ocean, a Simulation and Walkers can"
        )

    def __enter__(self) -> "World":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    @property
    def time(self) -> float:
        with self._lock:
            return self._world.time()

    @property
    def shot(self) -> Shot:
        return self._world.shot()

    @property
    def sun(self) -> Sun:
        return self._world.sun()

    @property
    def camera(self) -> Camera:
        """Where the shot has come to now."""
        with self._lock:
            return self._world.camera()

    def advance_to(self, time: float) -> None:
        """It cannot go back."""
        with self._lock:
            stage = (
                _SECONDS_IN_STAGE_OF_SHIPS
                if self.ships
                else seconds_in_stage(sum(map(len, self.crowds)))
            )
            while self.time + stage < time <= 1e8:
                self._world.advance_to(self.time + stage)
            self._world.advance_to(time)

    def pick(
        self, x: float, y: float, size: Sequence[int] = _SIZE, *, camera: Camera | None = None
    ) -> Hit | None:
        """What is at a pixel of a picture of that size; None for the sky. It misses characters."""
        with self._lock:
            found = self._world.pick(camera or self.camera, x, y, size)
        if found is None:
            return None
        kind, position, index, part, name = found
        return Hit(kind, position, None if index < 0 else index, None if part < 0 else part, name)

    def render(
        self,
        size: Sequence[int] = _SIZE,
        *,
        camera: Camera | None = None,
        sun: Sun | None = None,
        grid: int = 512,
        device: Device = None,
    ) -> NDArray[np.uint8]:
        """The present picture, as sRGB (height, width, 3). `size` is (width, height).

        `grid` is the vertices along a side of each of the sea's grids, a multiple of 32. `device`
        computes, and does not change the picture. The renderer is kept until `close`.
        """
        with self._lock:
            if device != self._drawn_with:
                self.close()
                self._drawn_with = device
            return self._world.render(
                camera or self.camera, sun or self.sun, size, grid, self._drawn_with
            )

    def close(self) -> None:
        """Frees the renderer and its GPU memory. The next picture makes another."""
        with self._lock:
            self._world.close()


def _dressed(crowds: Sequence[Walkers], colors: Mapping[str, Sequence[Vector]]) -> list[Any]:
    dressed, unused = [], set(colors)
    for walkers in crowds:
        if not isinstance(walkers, Walkers):
            raise TypeError(f"crowds takes twinbit.Walkers, not {type(walkers).__name__}")
        meshes = {mesh.name for mesh in walkers.model.rig.meshes}
        choices = [ColorChoice(mesh, each) for mesh, each in colors.items() if mesh in meshes]
        dressed.append((walkers.model._native, walkers._spec, choices))
        unused -= meshes
    if unused:
        raise ValueError(f"there are colours for {sorted(unused)}, but no crowd has such a mesh")
    return dressed


def render(
    path: str | os.PathLike[str],
    size: Sequence[int] = _SIZE,
    *,
    time: float | None = None,
    camera: Camera | None = None,
    grid: int = 512,
    device: Device = None,
) -> NDArray[np.uint8]:
    """The picture that `twinbit render` takes of a scene. For several, keep a `World`.

    Example:
        twinbit.write_image("harbour.png", twinbit.render("harbour.toml", (1920, 1080)))
    """
    with World.load(path) as world:
        world.advance_to(world.shot.time if time is None else time)
        return world.render(size, camera=camera, grid=grid, device=device)
