"""Pillow's images, whose modes mean what they do in Pillow. It is imported when one is seen."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from twinbit._adapters import Adapter

INDEXED = ("1", "P", "PA")
# Every channel of these is filtered alike: there is no alpha, or the colours are weighted already.
WITHOUT_ALPHA = ("CMYK", "RGBX", "RGBa", "La", "PA")
# What gives the colours of a mode that is not made of gray, or of red, green and blue.
AS_COLORS = {
    **dict.fromkeys(("P", "CMYK", "YCbCr", "HSV", "LAB", "RGBX"), "RGB"),
    **{"1": "L", "La": "LA", "PA": "RGBA", "RGBa": "RGBA"},
}
MODES = {(): "L", (2,): "LA", (3,): "RGB"}
# Its a and b are signed bytes, which this puts in order.
LAB_SIGNS: NDArray[Any] = np.array([0, 128, 128], np.uint8)
# The mode "I" is worked on as float32, which holds each integer up to this.
LARGEST_INTEGER = 2**24


def working_image(image: Image.Image, use: str) -> Image.Image:
    """A resize keeps any mode, as Pillow's does. A blur cannot mix a palette's indices."""
    if use == "resize" or (use == "blur" and image.mode not in INDEXED):
        return image
    if image.mode not in AS_COLORS:
        return image
    is_transparent = image.mode == "P" and image.has_transparency_data and use != "normalize"
    colors = image.convert("RGBA" if is_transparent else AS_COLORS[image.mode])
    if image.mode in ("CMYK", "LAB"):
        colors.info.pop("icc_profile", None)
    return colors


def samples_of(image: Image.Image) -> NDArray[Any]:
    samples: NDArray[Any] = np.asarray(image.convert("L") if image.mode == "1" else image)
    if image.mode == "I":
        if samples.size and max(-int(samples.min()), int(samples.max())) > LARGEST_INTEGER:
            raise ValueError("an image of mode I has values past 2**24; convert it to F")
        return samples.astype(np.float32)
    if image.mode == "LAB":
        samples = samples ^ LAB_SIGNS
    return samples if samples.dtype.isnative else samples.astype(samples.dtype.newbyteorder())


class Pillow(Adapter):
    is_pillow = True

    def __init__(self, image: Image.Image, use: str) -> None:
        self.image = working_image(image, use)
        self.use = use
        self.lacks_alpha = self.image.mode in WITHOUT_ALPHA
        self.is_indexed = self.image.mode in INDEXED
        super().__init__(samples_of(self.image))

    def empty(self, dtype: str, shape: tuple[int, ...]) -> Adapter:
        samples = np.empty(shape, dtype)
        return Adapter(samples) if self.use == "normalize" else PillowResult(samples, self)


class PillowResult(Adapter):
    def __init__(self, samples: NDArray[Any], source: Pillow) -> None:
        super().__init__(samples)
        self.source = source
        self.keeps_mode = samples.shape[2:] == source.array.shape[2:]
        if not self.keeps_mode and samples.dtype != np.uint8:
            raise ValueError(
                f"Pillow has no colour mode as deep as {source.image.mode}; pass np.asarray(image)"
            )

    def result(self) -> Image.Image:
        source = self.source.image
        image = self.in_mode(source.mode if self.keeps_mode else MODES[self.array.shape[2:]])
        image.info = source.info.copy()
        if not self.keeps_mode:
            image.info.pop("transparency", None)
            if Image.getmodebase(image.mode) != Image.getmodebase(source.mode):
                image.info.pop("icc_profile", None)
        elif source.palette is not None and source.mode in INDEXED:
            image.putpalette(source.getpalette(None) or [], source.palette.mode)
        return image

    def in_mode(self, mode: str) -> Image.Image:
        samples = self.array
        if mode == "1":
            return Image.fromarray(samples != 0)
        if mode == "I":
            samples = np.rint(samples).astype(np.int32)
        elif mode == "LAB":
            samples = samples ^ LAB_SIGNS
        elif mode.startswith("I;16"):
            samples = samples.astype({"I;16B": ">u2", "I;16N": "=u2"}.get(mode, "<u2"), copy=False)
        return Image.frombytes(mode, samples.shape[1::-1], samples.data)


def profile_of(image: Image.Image) -> bytes | None:
    """The colour profile of the samples that are written of `image`."""
    return None if image.mode in ("CMYK", "LAB") else image.info.get("icc_profile")
