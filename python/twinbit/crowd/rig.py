"""What a character is made of, as plain data, in glTF's terms. Indices count into a rig's lists.

Arrays may be given as anything that NumPy reads. Those that come back are read-only, and None
where they are empty.
"""

import os
import warnings
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np

from twinbit import _native
from twinbit._files import checked_name
from twinbit._records import Record, Vector
from twinbit.mesh import Paint, Texture


@dataclass(frozen=True, repr=False)
class Transform(Record):
    """Scales, then rotates by a quaternion (x, y, z, w), then moves."""

    position: Vector = (0.0, 0.0, 0.0)
    rotation: Vector = (0.0, 0.0, 0.0, 1.0)
    scale: Vector = (1.0, 1.0, 1.0)


@dataclass(frozen=True, repr=False, eq=False)
class Node(Record):
    """A joint or a holder of meshes, at rest. Nodes may come in any order."""

    name: str = ""
    parent: int | None = None
    _: KW_ONLY
    position: Vector = (0.0, 0.0, 0.0)
    rotation: Vector = (0.0, 0.0, 0.0, 1.0)
    scale: Vector = (1.0, 1.0, 1.0)
    matrix: Sequence[Vector] | None = None
    """Three rows of four, in place of those three."""
    morph_weights: Any = None
    """One for each morph target of the node's meshes."""


@dataclass(frozen=True, repr=False, eq=False)
class Skin(Record):
    joints: Sequence[int]
    """Nodes."""
    inverse_binds: Any = None
    """(J, 3, 4) or (J, 4, 4), with the position in the last column. If None, the identity."""
    name: str = ""


@dataclass(frozen=True, repr=False, eq=False)
class MorphTarget(Record):
    """What a weight of 1 adds to each vertex: (V, 3)."""

    positions: Any = None
    normals: Any = None


def _require_row_for_each(name: str, table: Any, things: Any, noun: str) -> None:
    if things is not None and np.ndim(table) > 1 and len(table) != len(things):
        raise ValueError(f"{name} has {len(table)} rows, but there are {len(things)} {noun}")


@dataclass(frozen=True, repr=False, eq=False)
class RigMesh(Record):
    """One glTF primitive at one node. With no skin it is rigid, and follows that node."""

    positions: Any
    triangles: Any
    _: KW_ONLY
    name: str = ""
    node: int = 0
    skin: int | None = None
    normals: Any = None
    """If None, smooth ones are made."""
    joints: Any = None
    """(V, K), counted into the skin's list."""
    weights: Any = None
    """(V, K). Each row is divided by its sum."""
    morph_targets: Sequence[MorphTarget] = ()
    paint: Paint = Paint()

    def __post_init__(self) -> None:
        _require_row_for_each("RigMesh.joints", self.joints, self.positions, "vertices")
        _require_row_for_each("RigMesh.weights", self.weights, self.positions, "vertices")


@dataclass(frozen=True, repr=False, eq=False)
class Track(Record):
    """The keys of one channel of one node."""

    node: int
    channel: Literal["position", "rotation", "scale", "morph_weights"]
    times: Any
    values: Any
    """A row for each key. A cubic spline's has the in-tangent, the value and the out-tangent."""
    interpolation: Literal["step", "linear", "cubic_spline"] = "linear"

    def __post_init__(self) -> None:
        _require_row_for_each("Track.values", self.values, self.times, "times")


@dataclass(frozen=True, repr=False, eq=False)
class Clip(Record):
    name: str
    tracks: Sequence[Track]
    duration: float | None = None
    """If None, the time of the last key."""


@dataclass(frozen=True, repr=False, eq=False)
class Mask(Record):
    """How much of a layer each node takes, from 0 to 1."""

    name: str
    weights: Any


@dataclass(frozen=True, repr=False, eq=False)
class Rig(Record):
    """A `Model` checks it. Use `dataclasses.replace` to change one.

    Example:
        arm = Rig(
            nodes=[Node("shoulder"), Node("hand", 0, position=(1, 0, 0))],
            skins=[Skin([0, 1])],
            clips=[Clip("lift", [Track(0, "rotation", [0, 1], [(0, 0, 0, 1), (0, 0, 1, 1)])])],
        )
    """

    nodes: Sequence[Node]
    skins: Sequence[Skin] = ()
    meshes: Sequence[RigMesh] = ()
    clips: Sequence[Clip] = ()
    masks: Sequence[Mask] = ()
    textures: Sequence[Texture] = ()

    def with_clips(self, source: "Rig") -> "Rig":
        """With the clips of `source` after its own, their tracks matched by the nodes' names."""
        rig, unmatched = _native.add_clips(self, source)
        if unmatched:
            more = f" and {len(unmatched) - 8} more" if len(unmatched) > 8 else ""
            names = ", ".join(map(repr, unmatched[:8])) + more
            warnings.warn(
                f"the rig lacks nodes that the clips animate: {names}", RuntimeWarning, stacklevel=2
            )
        return rig

    def mask_below(self, node: str) -> Mask:
        """A mask, of the node's name, that takes all of it and of what hangs from it."""
        return _native.mask_below(self, node)


def read_rig(path: str | os.PathLike[str], *, paint: bool = False) -> Rig:
    """The nodes, skins, meshes and clips of a glTF or GLB file; with `paint`, its materials too."""
    rig, remarks = _native.read_rig(checked_name(path), paint)
    for remark in remarks:
        warnings.warn(remark, RuntimeWarning, stacklevel=2)
    return rig
