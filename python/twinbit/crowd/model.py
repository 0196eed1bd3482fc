"""A rig made ready to animate."""

import dataclasses
import os
from collections.abc import Sequence
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._records import Record, count_of, index_of, listed
from twinbit._types import Device
from twinbit.crowd.reports import ClipSummary, MeshSummary, ModelSummary, PaletteEntry
from twinbit.crowd.rig import Rig, Transform, read_rig

ClipChoice = str | int | None
RootMotion = Literal["as-authored", "travel", "in-place"]
Output = Literal["joints", "palette", "compact", "vertices", "normals", "morph_weights"]

_OF_SKIN = ("joints", "palette", "compact")
_REST_POSE = -1


@dataclasses.dataclass(frozen=True, repr=False, kw_only=True)
class Selection(Record):
    """The arguments of `Model.select`."""

    meshes: Sequence[str] | None = None
    skin: int | None = None
    used_joints_only: bool = False
    attachments: Sequence[str] = ()


class Model:
    """A character's skeleton, meshes and clips.

    It never changes, any thread may use it, and its pickle needs no file. A clip is chosen by its
    name or its index, and None is the rest pose.

    >>> figure = twinbit.Model.figure()
    >>> figure.clips
    ('walk', 'run', 'idle', 'wave')
    >>> figure.pose("run", np.linspace(0, 1, 100)).shape
    (100, 64, 3, 4)
    """

    def __init__(self, rig: Rig) -> None:
        if not isinstance(rig, Rig):
            raise TypeError(f"Model takes a Rig, not {type(rig).__name__}; Model.load reads a file")
        self._adopt(_native.Model(rig, Selection()), Selection())

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        clips_from: "str | os.PathLike[str] | Model | None" = None,
        paint: bool = False,
    ) -> "Model":
        """Reads a glTF or GLB file.

        The clips of `clips_from` take the place of its own, matched by the nodes' names. With
        `paint`, materials and textures are read too, which only pictures need.
        """
        rig = read_rig(path, paint=paint)
        if clips_from is not None:
            source = clips_from.rig if isinstance(clips_from, Model) else read_rig(clips_from)
            if not source.clips:
                raise ValueError(f"{clips_from} has no clips to take")
            rig = dataclasses.replace(rig, clips=()).with_clips(source)
        try:
            return cls(rig)
        except ValueError as error:
            raise ValueError(f"{os.fsdecode(path)}: {error}") from None

    @classmethod
    def figure(cls) -> "Model":
        """A generated person, 1.8 m tall and facing +z, with the mask "upper body"."""
        return cls(_native.walking_figure())

    @classmethod
    def _of(cls, source: Rig | _native.Model, selection: Selection) -> "Model":
        model = cls.__new__(cls)
        made = (
            _native.Model(source, selection)
            if isinstance(source, Rig)
            else source.select(selection)
        )
        model._adopt(made, selection)
        return model

    def _adopt(self, model: _native.Model, selection: Selection) -> None:
        self._native = model
        self._nodes, self._skins, self._clips, self._masks = model.names()
        self.selection = selection
        self._palette = model.palette()
        self._rig: Rig | None = None
        self._by_skin: dict[int, _native.Model] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._of, (self.rig, self.selection)

    def __copy__(self) -> "Model":
        return self

    def __deepcopy__(self, memo: object) -> "Model":
        return self

    def __repr__(self) -> str:
        vertices = count_of(self._native.summary()["vertices"], "vertex", "vertices")
        clips = (
            f"clips {list(self._clips)}"
            if 0 < len(self._clips) < 7
            else count_of(len(self._clips), "clip")
        )
        return f"<Model: a palette of {len(self._palette)}, {vertices}, {clips}>"

    @property
    def rig(self) -> Rig:
        """All of its data, with read-only arrays."""
        if self._rig is None:
            self._rig = self._native.rig()
        return self._rig

    @property
    def clips(self) -> tuple[str, ...]:
        """Their names."""
        return self._clips

    @property
    def palette(self) -> tuple[PaletteEntry, ...]:
        """The joints of each skin, the node of each rigid mesh, and then the attachments."""
        return self._palette

    @property
    def summary(self) -> ModelSummary:
        facts, rig = self._native.summary(), self.rig
        meshes, first = [], 0
        for mesh in (rig.meshes[index] for index in facts.pop("meshes")):
            counts = [0 if rows is None else len(rows) for rows in (mesh.positions, mesh.triangles)]
            meshes.append(
                MeshSummary(
                    mesh.name,
                    mesh.node,
                    mesh.skin,
                    first,
                    counts[0],
                    counts[1],
                    len(mesh.morph_targets),
                )
            )
            first += counts[0]
        clips = tuple(
            ClipSummary(clip.name, duration, len(clip.tracks), moving)
            for clip, (duration, moving) in zip(rig.clips, facts.pop("clips"), strict=True)
        )
        return ModelSummary(nodes=len(rig.nodes), meshes=tuple(meshes), clips=clips, **facts)

    @property
    def triangles(self) -> NDArray[np.uint32]:
        """(T, 3): those of all its meshes, as indices into the vertices that `pose` gives."""
        parts, first = [np.zeros((0, 3), np.uint32)], 0
        for mesh in (self.rig.meshes[index] for index in self._native.summary()["meshes"]):
            if mesh.triangles is not None:
                parts.append(mesh.triangles + np.uint32(first))
            first += 0 if mesh.positions is None else len(mesh.positions)
        return np.concatenate(parts)

    def select(
        self,
        *,
        meshes: str | Sequence[str] | None = None,
        skin: str | int | None = None,
        used_joints_only: bool = False,
        attachments: str | Sequence[str] = (),
    ) -> "Model":
        """The same rig with another palette. Nodes that it does not depend on cost nothing.

        It keeps only the meshes of these names, or only one skin and its meshes, or only the joints
        that their vertices follow. The world matrices of the nodes `attachments` end the palette.
        """
        selection = Selection(
            meshes=None if meshes is None else listed(meshes),
            skin=None if skin is None else index_of(skin, self._skins, "skin"),
            used_joints_only=used_joints_only,
            attachments=listed(attachments),
        )
        return self._of(self._native, selection)

    def pose(
        self,
        clip: ClipChoice = None,
        times: Any = 0.0,
        *,
        output: Output = "joints",
        loop: bool = True,
        root_motion: RootMotion = "as-authored",
        skin: str | int | None = None,
        out: Any = None,
        device: Device = None,
    ) -> Any:
        """A float32 pose for each of `times`, with the bits of `twinbit crowd pose`.

        The result has the times' shape, and then that of the `output`:

            joints          (J, 3, 4)  each joint's world matrix
            palette         (J, 3, 4)  the same times its inverse bind matrix
            compact         (J, 8)     that as a quaternion (x, y, z, w), a position and a scale
            vertices        (V, 3)     of all the model's meshes; `triangles` joins them
            normals         (V, 3)
            morph_weights   (M)

        The joints are the first skin's, or those of `skin`. With `skin="all"`, or once `select` has
        chosen a skin, joints or attachments, they are the entries of `palette`.

        Without `loop`, times are clamped to the clip. With `root_motion="travel"` each loop goes on
        from where the last one ended, and "in-place" takes the way over the ground out.
        """
        index = self._clip_index(clip)
        if output in _OF_SKIN:
            return _native.pose(
                self._of_skin(skin), index, times, bool(loop), root_motion, output, out, device
            )
        if output not in ("vertices", "normals", "morph_weights"):
            raise ValueError(f"output is one of {', '.join(get_args(Output))}, not {output!r}")
        if skin not in (None, "all"):
            raise ValueError(
                f"the {output} are of all the model's meshes; choose some with select()"
            )
        if output == "morph_weights":
            return _native.pose(
                self._native, index, times, bool(loop), root_motion, output, out, device
            )
        return _native.pose_vertices(
            self._native, index, times, bool(loop), root_motion, output == "normals", out, device
        )

    def skin(
        self,
        palettes: Any,
        morph_weights: Any = None,
        *,
        out: tuple[Any, Any] = (None, None),
        device: Device = None,
    ) -> tuple[Any, Any]:
        """The positions and the normals, each (N, V, 3), under palettes such as a `Crowd` gives.

        Those are (N, P, 3, 4), or compact, with a row for each entry of `palette`. The morph
        weights are (N, M), or else at rest.
        """
        self._check_palettes(palettes)
        if not isinstance(out, tuple | list) or len(out) != 2:
            raise TypeError("out takes a pair of arrays, for the positions and the normals")
        return _native.skin(self._native, palettes, morph_weights, out[0], out[1], device)

    def bounds(
        self, palettes: Any, morph_weights: Any = None, *, out: Any = None, device: Device = None
    ) -> Any:
        """(N, 2, 3): the corners of a box around all that `skin` would give, at far less cost."""
        self._check_palettes(palettes)
        return _native.pose_bounds(self._native, palettes, morph_weights, out, device)

    def root_motion(self, clip: ClipChoice, start: float, end: float) -> Transform:
        """How a looping clip carries and turns a character, as seen from where it is at `start`."""
        return self._native.root_motion(self._clip_index(clip), start, end)

    def _check_palettes(self, palettes: Any) -> None:
        shape, entries = tuple(np.shape(palettes)), len(self._palette)
        if shape[1:] not in ((entries, 3, 4), (entries, 8)):
            raise ValueError(
                f"the palettes have the shape {shape}, but must be (N, {entries}, 3, 4) or "
                f'(N, {entries}, 8), as from pose(..., output="palette", skin="all")'
            )

    def _of_skin(self, skin: str | int | None) -> _native.Model:
        chosen = self.selection
        is_chosen = chosen.skin is not None or chosen.used_joints_only or chosen.attachments
        if skin == "all" or (skin is None and is_chosen):
            return self._native
        if not self._skins:
            raise ValueError(
                'the model has no skin, and so no joints; skin="all" gives the nodes of its '
                'meshes, and output="vertices" their poses'
            )
        index = 0 if skin is None else index_of(skin, self._skins, "skin")
        if index not in self._by_skin:
            self._by_skin[index] = self._native.select(Selection(skin=index))
        return self._by_skin[index]

    def _clip_index(self, clip: ClipChoice) -> int:
        return _REST_POSE if clip is None else index_of(clip, self._clips, "clip")

    def _mask_index(self, mask: str | int) -> int:
        return index_of(mask, self._masks, "mask")

    def _node_index(self, node: str | int) -> int:
        return index_of(node, self._nodes, "node")
