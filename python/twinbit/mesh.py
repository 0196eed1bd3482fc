"""Rigid things as plain data: meshes, and assemblies of placed parts.

Arrays may be given as anything that NumPy reads. Those that come back are read-only.
"""

import os
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from twinbit import _native
from twinbit._files import checked_name
from twinbit._records import Record, Vector

__all__ = [
    "Assembly",
    "Mesh",
    "Paint",
    "Part",
    "PartShape",
    "Surface",
    "Texture",
    "read_assembly",
    "read_mesh",
    "scenery",
    "write_mesh",
]


@dataclass(frozen=True, repr=False, eq=False)
class Mesh(Record):
    """Triangles, counter-clockwise as seen from outside."""

    positions: Any
    """(V, 3)"""
    triangles: Any
    """(T, 3) indices."""
    normals: Any = None
    """(V, 3), if there are any."""


@dataclass(frozen=True, repr=False, eq=False)
class Texture(Record):
    pixels: Any
    """sRGB, as uint8 (height, width, 3)."""
    name: str = ""


@dataclass(frozen=True, repr=False, eq=False)
class Paint(Record):
    """A material in glTF's terms, and what it takes from each vertex. Colours are linear."""

    color: Vector = (0.6, 0.6, 0.6)
    roughness: float = 0.6
    metallic: float = 0.0
    texture: int | None = None
    double_sided: bool = False
    texture_coordinates: Any = None
    """(V, 2), from the top left corner."""
    colors: Any = None
    """(V, 3). They multiply `color`."""


@dataclass(frozen=True, repr=False, eq=False)
class Surface(Record):
    """Triangles of one material. With no normals, each is flat."""

    positions: Any
    triangles: Any
    normals: Any = None
    paint: Paint = Paint()


@dataclass(frozen=True, repr=False, eq=False)
class PartShape(Record):
    surfaces: Sequence[Surface]
    name: str = ""


@dataclass(frozen=True, repr=False, eq=False)
class Part(Record):
    """A placed copy of one of an assembly's shapes."""

    shape: int = 0
    matrix: Sequence[Vector] = ((1.0, 0.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0))
    """Three rows of four. The last column is the position."""
    tint: Vector = (1.0, 1.0, 1.0)
    name: str = ""


@dataclass(frozen=True, repr=False, eq=False)
class Assembly(Record):
    """A few shapes, and any number of parts."""

    shapes: Sequence[PartShape] = ()
    parts: Sequence[Part] = ()
    textures: Sequence[Texture] = ()


def read_mesh(path: str | os.PathLike[str], *, node: str | None = None) -> Mesh:
    """The triangles of a glTF, GLB, STL or OBJ file, or of its part that is named `node`.

    Example:
        ship = twinbit.ocean.Ship(hull=twinbit.read_mesh("ship.glb"), length=30)
    """
    return _native.read_mesh(checked_name(path), node)


def write_mesh(path: str | os.PathLike[str], mesh: Mesh) -> None:
    """Writes a .glb file, whole or not at all. A mesh with no normals gets smooth ones."""
    _native.write_mesh(checked_name(path), mesh)


def read_assembly(path: str | os.PathLike[str], *, node: str | None = None) -> Assembly:
    """The same files as `read_mesh` takes, as named parts with their materials."""
    assembly, remarks = _native.read_assembly(checked_name(path), node)
    for remark in remarks:
        warnings.warn(remark, RuntimeWarning, stacklevel=2)
    return assembly


def scenery(name: str, *, parts: int | None = None) -> Assembly:
    """A generated "box", "cylinder", "sphere", "harbour", or "shipyard block" of so many parts."""
    return _native.scenery(name, parts)
