"""Characters that walk about by themselves."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from threading import RLock
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._records import Record, Vector, count_of, listed
from twinbit._types import Device
from twinbit.crowd.characters import CrowdOutput
from twinbit.crowd.model import ClipChoice, Model

# Between stages of about so many characters' seconds, Python looks for Ctrl-C.
_WORK_IN_STAGE = 200_000


@dataclass(frozen=True, repr=False)
class Activity(Record):
    """One thing that walkers do."""

    clip: ClipChoice
    _: KW_ONLY
    share: float = 1.0
    """How often it is chosen, beside the others."""
    speed: float | None = None
    """In metres a second, for a clip that walks on the spot. If None, the clip's root motion."""


@dataclass(frozen=True, repr=False)
class WalkersSpec(Record):
    count: int
    clips: Sequence[Activity]
    ground: Sequence[Vector]
    elevation: float
    placement: str
    direction: float | None
    scale: float
    seed: int


def seconds_in_stage(characters: int) -> float:
    return max(_WORK_IN_STAGE / characters, 0.25) if characters else float("inf")


class WalkersView:
    """Walkers that something else moves on, as a `World` does. Threads that use them take turns."""

    def __init__(self, walkers: _native.Walkers, lock: RLock) -> None:
        self._native = walkers
        self._crowd = walkers.crowd()
        self._lock = lock

    def __repr__(self) -> str:
        return f"<Walkers: {count_of(len(self), 'character')} at {self.time:g} s>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a world's walkers cannot be pickled or copied")

    def __len__(self) -> int:
        with self._lock:
            return self._crowd.count(0)

    @property
    def time(self) -> float:
        with self._lock:
            return self._crowd.time()

    def resize(self, count: int) -> None:
        """Adds or removes the last ones. The others go on as they were."""
        with self._lock:
            self._native.resize(count)

    def pose(
        self, output: CrowdOutput = "palette", *, out: Any = None, device: Device = None
    ) -> Any:
        """As `Crowd.pose`."""
        with self._lock:
            return self._crowd.pose(output, [out], device)[0]

    def places(self) -> NDArray[np.float32]:
        """(N, 10): the position, the quaternion and the scale of each."""
        with self._lock:
            return self._crowd.places(0)

    def bounds(self) -> NDArray[np.float64]:
        """(2, 3): the corners of a box around the ground and the height of those on it."""
        with self._lock:
            return np.array(self._native.bounds())


class Walkers(WalkersView):
    """Characters that wander inside a polygon on level ground. They do not avoid each other.

    Where they are depends on the time alone, and is the same on every machine. `clips` is what they
    do, or else the model's first. `ground` has corners of x and z, and is otherwise a square with
    room for all. `placement` and `direction` are for time 0.

    >>> people = twinbit.Walkers(twinbit.Model.figure(), 500, clips=["walk", "idle"])
    >>> people.advance_to(10)
    >>> people.pose("compact").shape
    (500, 64, 8)
    """

    def __init__(
        self,
        model: Model,
        count: int = 100,
        *,
        clips: str | int | Activity | Sequence[str | int | Activity] = (),
        ground: Sequence[Vector] | NDArray[Any] = (),
        elevation: float = 0.0,
        placement: Literal["scattered", "rows"] = "scattered",
        direction: float | None = None,
        scale: float = 1.0,
        seed: int = 1,
    ) -> None:
        if not isinstance(model, Model):
            raise TypeError(f"walkers are of a twinbit.Model, not of {type(model).__name__}")
        activities = []
        given: tuple[Any, ...] = listed(clips)
        for each in given:
            activity = each if isinstance(each, Activity) else Activity(each)
            activities.append(replace(activity, clip=model._clip_index(activity.clip)))
        corners = np.asarray(ground).tolist()
        self._begin(
            model,
            WalkersSpec(count, activities, corners, elevation, placement, direction, scale, seed),
        )

    def _begin(self, model: Model, spec: WalkersSpec) -> None:
        self.model = model
        self._spec = spec
        super().__init__(_native.Walkers(model._native, spec), RLock())

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            return _resumed, (self.model, self._spec, len(self), self.time)

    def advance_to(self, time: float) -> None:
        """It cannot go back. The cost grows with the time that passes."""
        with self._lock:
            stage = seconds_in_stage(len(self))
            while self.time + stage < time <= 1e8:
                self._native.advance_to(self.time + stage)
            self._native.advance_to(time)


def _resumed(model: Model, spec: WalkersSpec, count: int, time: float) -> Walkers:
    walkers = Walkers.__new__(Walkers)
    walkers._begin(model, spec)
    walkers.resize(count)
    walkers.advance_to(time)
    return walkers
