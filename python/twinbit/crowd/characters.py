"""One member of a crowd."""

from threading import RLock
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._records import Vector
from twinbit.crowd.model import ClipChoice, Model, RootMotion
from twinbit.crowd.rig import Transform

CrowdOutput = Literal["palette", "compact", "joints", "morph_weights"]


class Character:
    """A handle that `Crowd.spawn` gives. Changes take effect at the crowd's present time."""

    def __init__(self, crowd: _native.Crowd, lock: RLock, name: int, model: Model) -> None:
        self._crowd = crowd
        self._lock = lock
        self._name = name
        self.model = model

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Character):
            return NotImplemented
        return self._crowd is other._crowd and self._name == other._name

    def __hash__(self) -> int:
        return hash(self._name)

    def __repr__(self) -> str:
        with self._lock:
            if not self._crowd.has(self._name):
                return "<Character, removed>"
            x, y, z = self.place.position
            return f"<Character in row {self.row} at ({x:g}, {y:g}, {z:g})>"

    @property
    def row(self) -> int:
        """Its index in its model's poses. When one is removed, the last takes its row."""
        with self._lock:
            return self._crowd.row_of(self._name)

    @property
    def place(self) -> Transform:
        """With the way that it has travelled by root motion and steering. It may be set."""
        with self._lock:
            return self._crowd.place(self._name)

    @place.setter
    def place(self, place: Transform | Vector) -> None:
        with self._lock:
            self._crowd.set_place(
                self._name, place if isinstance(place, Transform) else Transform(place)
            )

    @property
    def clip_time(self) -> float:
        """The seconds into the clip that it was last told to play, loops included."""
        with self._lock:
            return self._crowd.clip_time(self._name)

    def play(
        self,
        clip: ClipChoice,
        *,
        start: float = 0.0,
        speed: float = 1.0,
        loop: bool = True,
        root_motion: RootMotion = "as-authored",
        fade: float = 0.0,
    ) -> None:
        """Plays a clip from its own time `start`. It takes over in `fade` seconds."""
        playback = self.model._clip_index(clip), start, speed, loop, root_motion, fade
        with self._lock:
            self._crowd.play(self._name, playback)

    def set_speed(self, speed: float) -> None:
        """Of the clip that it was last told to play, which goes on from where it is."""
        with self._lock:
            self._crowd.set_speed(self._name, speed)

    def steer(self, turn: float = 0.0, seconds: float = 0.0, *, speed: float = 0.0) -> None:
        """Turns by degrees from +x towards +z in so many seconds, and then goes straight on.

        `speed` is along its own +z, for clips that stay on the spot.
        """
        with self._lock:
            self._crowd.steer(self._name, turn, seconds, speed)

    def set_layer(
        self,
        index: int,
        clip: ClipChoice,
        *,
        weight: float = 1.0,
        blend: Literal["replace", "add", "add-from-rest"] = "replace",
        mask: str | int | None = None,
        start: float = 0.0,
        speed: float = 1.0,
        loop: bool = True,
        root_motion: RootMotion = "as-authored",
        fade: float = 0.0,
    ) -> None:
        """Plays a clip on top of the rest. Layers 0 to 3 apply in that order.

        Example:
            hero.set_layer(0, "wave", mask="upper body", fade=0.3)
        """
        playback = self.model._clip_index(clip), start, speed, loop, root_motion, fade
        mask_index = None if mask is None else self.model._mask_index(mask)
        with self._lock:
            self._crowd.set_layer(self._name, index, playback, weight, blend, mask_index)

    def fade_layer(self, index: int, weight: float, fade: float = 0.0) -> None:
        """Goes from the layer's present weight to `weight`, in `fade` seconds."""
        with self._lock:
            self._crowd.fade_layer(self._name, index, weight, fade)

    def remove_layer(self, index: int) -> None:
        with self._lock:
            self._crowd.remove_layer(self._name, index)

    def pose(
        self, output: CrowdOutput = "palette", *, time: float | None = None
    ) -> NDArray[np.float32]:
        """Its row of `Crowd.pose`, now or at another time, computed alone on this thread."""
        with self._lock:
            return self._crowd.pose_one(self._name, output, time)

    def node_matrix(self, node: str | int, *, time: float | None = None) -> NDArray[np.float32]:
        """(3, 4): where any one node is in the world, as for putting a sword in a hand."""
        index = self.model._node_index(node)
        with self._lock:
            return np.array(self._crowd.node_matrix(self._name, index, time), np.float32)
