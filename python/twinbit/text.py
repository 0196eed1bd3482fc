"""Text and atlases of glyphs, as (H, W) uint8 coverage."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from twinbit import _native
from twinbit._files import Path, checked_name
from twinbit._types import Device

__all__ = ["Atlas", "Font", "FontName", "Glyph"]


class FontName(NamedTuple):
    """Which font it is. `name` has the family and the style."""

    name: str
    file: str
    face: int


class Glyph(NamedTuple):
    """A box of an atlas. Draw it at (`left`, `top`) from the pen, which is on the baseline."""

    x: int
    y: int
    width: int
    height: int
    left: int
    top: int
    advance: float
    font: int


@dataclass(frozen=True, eq=False)
class Atlas:
    """Glyphs packed into one picture. Lengths are in pixels, with y downwards."""

    pixels: NDArray[np.uint8]
    glyphs: dict[str, Glyph]
    fonts: tuple[FontName, ...]
    ascent: float
    descent: float
    line_height: float


def _name_of(name: bytes, file: str, face: int) -> FontName:
    return FontName(name.decode(errors="replace"), file, face)


def _encoded(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}")
    return text.encode()


def _warn(messages: list[bytes]) -> None:
    for message in messages:
        warnings.warn(message.decode(errors="replace"), RuntimeWarning, stacklevel=3)


class Font:
    """A font's file, or an installed font by its name. `face` counts within a collection's file.

    Installed fonts supply the characters that it lacks, unless `fall_back` is False. Any that are
    still missing are named in a RuntimeWarning. `size` is in pixels to the em.

    >>> twinbit.Font("DejaVu Sans").draw("Hello", 32).shape
    (38, 82)
    """

    def __init__(self, file_or_name: Path = "sans-serif", face: int | None = None) -> None:
        if face is None and isinstance(file_or_name, os.PathLike):
            face = 0
        self._handle = _native.FontHandle(os.fsencode(checked_name(file_or_name)), face)

    @property
    def name(self) -> FontName:
        """Which font was opened."""
        return _name_of(*self._handle.name())

    def __repr__(self) -> str:
        return f"<twinbit.Font {self.name.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Font, (self.name.file, self.name.face)

    def draw(
        self, text: str, size: float = 32, *, fall_back: bool = True, device: Device = None
    ) -> NDArray[np.uint8]:
        """Shapes and draws text, which may have several lines and directions."""
        pixels, remarks = self._handle.draw(_encoded(text), size, bool(fall_back), device)
        _warn(remarks)
        return np.asarray(pixels, np.uint8)

    def atlas(
        self,
        characters: Iterable[str],
        size: float = 32,
        *,
        fall_back: bool = True,
        width: int | None = None,
        padding: int = 1,
        device: Device = None,
    ) -> Atlas:
        """Packs each character once, unshaped. Without `width`, that is a power of two.

        >>> twinbit.Font("DejaVu Sans").atlas("AB", 32).glyphs["A"].height
        24
        """
        pixels, remarks, glyphs, fonts, metrics = self._handle.pack(
            _encoded("".join(characters)), size, bool(fall_back), width or 0, padding, device
        )
        _warn(remarks)
        by_character = {chr(code): Glyph(*rest) for code, *rest in glyphs}
        return Atlas(pixels, by_character, tuple(_name_of(*font) for font in fonts), *metrics)
