"""The names in the signatures."""

import enum
from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from twinbit._placement import Placement


class TorchDevice(Protocol):
    @property
    def type(self) -> str: ...


class CupyDevice(Protocol):
    @property
    def id(self) -> int: ...


Images = TypeVar("Images")
"""An array, a tensor, a Pillow image, or a list of them. The same kind comes out."""

Device: TypeAlias = str | Placement | TorchDevice | CupyDevice | None
Sides: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
Numbers: TypeAlias = float | Sequence[float] | NDArray[Any]

Alpha: TypeAlias = Literal["straight", "none"]
Border: TypeAlias = Literal["valid", "zero", "replicate"]
Filter: TypeAlias = (
    Literal["nearest", "box", "bilinear", "hamming", "bicubic", "lanczos", "bspline", "mitchell"]
    | enum.Enum
)
Format: TypeAlias = Literal["jpeg", "png", "webp", "tiff", "bmp", "pnm", "npy", "nifti"]
Layout: TypeAlias = Literal["hwc", "chw", "nhwc", "nchw", "dhw"]
Mode: TypeAlias = Literal["gray", "rgb", "L", "RGB"]
Rounding: TypeAlias = Literal["nearest", "down"]
Weights: TypeAlias = Literal["bt601", "bt709", "textbook"]
