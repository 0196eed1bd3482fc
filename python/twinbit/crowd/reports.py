"""What a model tells of itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PaletteEntry:
    node: int
    skin: int | None
    """None for a rigid mesh's node, or an attachment."""
    joint: int | None
    """In the skin's list."""


@dataclass(frozen=True)
class ClipSummary:
    name: str
    duration: float
    tracks: int
    moving_tracks: int
    """Those that are left when constant ones are folded."""


@dataclass(frozen=True)
class MeshSummary:
    name: str
    node: int
    skin: int | None
    first_vertex: int
    """Where its vertices begin among the model's."""
    vertices: int
    triangles: int
    morph_targets: int


@dataclass(frozen=True)
class ModelSummary:
    """As from `twinbit crowd info`."""

    nodes: int
    used_nodes: int
    """Those that the palette depends on."""
    levels: int
    vertices: int
    morph_weights: int
    compact: bool
    """Whether all scales are uniform and nothing shears, as a compact palette needs."""
    meshes: tuple[MeshSummary, ...]
    clips: tuple[ClipSummary, ...]
