"""Skeletal animation, in glTF's terms: y is up, and times are in seconds.

A `Model` never changes, and gives poses at any times. A `Crowd` keeps characters that each have
their own clips and place. `Walkers` go about by themselves. docs/crowds.md has the rules.
"""

from twinbit.crowd.characters import Character
from twinbit.crowd.crowd import Crowd
from twinbit.crowd.model import Model, Selection
from twinbit.crowd.reports import ClipSummary, MeshSummary, ModelSummary, PaletteEntry
from twinbit.crowd.rig import (
    Clip,
    Mask,
    MorphTarget,
    Node,
    Rig,
    RigMesh,
    Skin,
    Track,
    Transform,
    read_rig,
)
from twinbit.crowd.walkers import Activity, Walkers

__all__ = [
    "Activity",
    "Character",
    "Clip",
    "ClipSummary",
    "Crowd",
    "Mask",
    "MeshSummary",
    "Model",
    "ModelSummary",
    "MorphTarget",
    "Node",
    "PaletteEntry",
    "Rig",
    "RigMesh",
    "Selection",
    "Skin",
    "Track",
    "Transform",
    "Walkers",
    "read_rig",
]
