"""Image, volume and array files."""

import os
from dataclasses import dataclass
from typing import Any, TypeAlias

from numpy.typing import NDArray

from twinbit import _native
from twinbit._adapters import is_of
from twinbit._types import Format, Layout

Path: TypeAlias = str | bytes | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class ImageFile:
    """A file's pixels, and what it says of them."""

    pixels: NDArray[Any]
    layout: Layout
    format: Format
    icc_profile: bytes
    """Empty if there is none."""
    scan: _native.ScanHeader | None
    """Of a NIfTI file. It cannot be pickled."""


def checked_name(path: Path) -> str:
    name = os.fsdecode(path)
    if "\0" in name:
        raise ValueError("a file's name cannot hold a null character")
    return name


def read(path: Path, *, apply_orientation: bool = True) -> ImageFile:
    """As `read_image`, with the file's layout, colour profile and scan header.

    >>> twinbit.write_image("head.nii.gz", np.zeros((8, 6, 4), np.int16), layout="dhw")
    >>> head = twinbit.read("head.nii.gz")
    >>> head.layout, head.scan.spacing_mm
    ('dhw', [1.0, 1.0, 1.0])
    """
    return ImageFile(*_native.read_file(checked_name(path), bool(apply_orientation)))


def read_image(path: Path, *, apply_orientation: bool = True) -> NDArray[Any]:
    """The pixels of a JPEG, PNG, WebP, TIFF, BMP, PNM, NIfTI or .npy file, known by its content.

    They are (H, W) for gray, (H, W, C), or (D, H, W) for a volume, and turned as the EXIF tag
    says. Whatever had to be left out is told in a RuntimeWarning.

    >>> twinbit.write_image("black.png", np.zeros((6, 8, 3), np.uint8))
    >>> twinbit.read_image("black.png").shape
    (6, 8, 3)
    """
    pixels: NDArray[Any] = _native.read_file(checked_name(path), bool(apply_orientation))[0]
    return pixels


def write_image(
    path: Path,
    image: Any,
    *,
    format: Format | None = None,
    quality: int = 90,
    layout: Layout | None = None,
    icc_profile: bytes | None = None,
    scan: _native.ScanHeader | None = None,
) -> None:
    """Writes any kind of image, or an ImageFile, in the format that the name asks for.

    The file appears whole or not at all. `quality` is from 1 to 100, for JPEG and WebP, which is
    lossless at 100. Whatever the format cannot hold is told in a RuntimeWarning.

    >>> twinbit.write_image("gray.jpg", np.full((6, 8), 128, np.uint8), quality=80)
    """
    if isinstance(image, ImageFile):
        layout, scan = layout or image.layout, scan or image.scan
        icc_profile = image.icc_profile if icc_profile is None else icc_profile
        image = image.pixels
    elif icc_profile is None and is_of(image, "PIL.Image", "Image"):
        from twinbit._pillow import profile_of

        icc_profile = profile_of(image)
    _native.write_file(checked_name(path), image, layout, format, quality, icc_profile or b"", scan)
