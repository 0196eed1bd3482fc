"""Many characters, each with its own clips, time and place."""

from collections.abc import Iterator, Sequence
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._records import Vector, count_of, listed
from twinbit._types import Device
from twinbit.crowd.characters import Character, CrowdOutput
from twinbit.crowd.model import Model
from twinbit.crowd.rig import Transform


class Crowd:
    """Characters of one model, or of a list of models. Threads that use one take turns.

    A pose depends on the crowd's time and on the changes that were made, and never on the frames in
    between. A GPU keeps its own copy of the characters, and is sent only those that changed.

    >>> crowd = twinbit.Crowd(twinbit.Model.figure())
    >>> hero = crowd.spawn(position=(3, 0, 7))
    >>> hero.play("run", fade=0.2, root_motion="travel")
    >>> crowd.time = 1.5
    >>> crowd.pose().shape
    (1, 64, 3, 4)
    """

    def __init__(self, models: Model | Sequence[Model]) -> None:
        self._is_single = isinstance(models, Model)
        self.models = tuple(listed(models))
        for model in self.models:
            if not isinstance(model, Model):
                raise TypeError(f"a crowd is of twinbit.Model, not of {type(model).__name__}")
        self._native = _native.Crowd([model._native for model in self.models])
        self._lock = RLock()

    def __repr__(self) -> str:
        return f"<Crowd of {count_of(len(self), 'character')} at {self.time:g} s>"

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Crowd cannot be pickled or copied; its models can")

    def __len__(self) -> int:
        with self._lock:
            return sum(map(self._native.count, range(len(self.models))))

    def __iter__(self) -> Iterator[Character]:
        """Model by model, in the order of their rows."""
        with self._lock:
            return iter(
                [
                    Character(self._native, self._lock, self._native.at_row(kind, row), model)
                    for kind, model in enumerate(self.models)
                    for row in range(self._native.count(kind))
                ]
            )

    def __contains__(self, character: object) -> bool:
        with self._lock:
            is_ours = isinstance(character, Character) and character._crowd is self._native
            return is_ours and self._native.has(character._name)  # type: ignore[attr-defined]

    @property
    def time(self) -> float:
        """Set it in each frame. It may go back, but changes are not undone."""
        with self._lock:
            return self._native.time()

    @time.setter
    def time(self, time: float) -> None:
        with self._lock:
            self._native.set_time(time)

    def spawn(
        self,
        model: Model | None = None,
        *,
        position: Vector = (0.0, 0.0, 0.0),
        rotation: Vector = (0.0, 0.0, 0.0, 1.0),
        scale: float | Vector = 1.0,
    ) -> Character:
        """A new character, in the rest pose. `model` may be left out if there is only one."""
        kind = self._kind(model)
        scales: Any = (scale,) * 3 if np.ndim(scale) == 0 else scale
        with self._lock:
            name = self._native.spawn(kind, Transform(position, rotation, scales))
        return Character(self._native, self._lock, name, self.models[kind])

    def remove(self, character: Character) -> None:
        """The last character of its model takes its row."""
        with self._lock:
            if character not in self:
                raise ValueError(f"{character!r} is not in this crowd")
            self._native.remove(character._name)

    def reserve(self, count: int, model: Model | None = None, *, clips: int = 4) -> None:
        """Makes room for so many characters, each with so many clips and layers at once."""
        with self._lock:
            self._native.reserve(self._kind(model), count, clips)

    def pose(
        self, output: CrowdOutput = "palette", *, out: Any = None, device: Device = None
    ) -> Any:
        """The present poses, with a row for each character, as `Model.pose` has with `skin="all"`.

        A crowd of a list of models gives a list of arrays, and takes one as `out`. They are
        NumPy's, unless `out` is given, which may be on a GPU.
        """
        outs = [out] * len(self.models) if self._is_single or out is None else list(out)
        with self._lock:
            poses = self._native.pose(output, outs, device)
        return poses[0] if self._is_single else poses

    def places(self, model: Model | None = None) -> NDArray[np.float32]:
        """(N, 10): the position, the quaternion and the scale of each character of a model."""
        with self._lock:
            return self._native.places(self._kind(model))

    def _kind(self, model: Model | None) -> int:
        if model is None and len(self.models) == 1:
            return 0
        if model not in self.models:
            raise ValueError(
                f"name one of the crowd's {count_of(len(self.models), 'model')}, not {model!r}"
            )
        return self.models.index(model)
