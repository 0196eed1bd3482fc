"""Looks for slow spots: odd widths, few channels, extreme scales and samples wider than a byte.

    PYTHONPATH=build/python python bench/cliffs.py

On one thread, beside OpenCV for blurs and Pillow for resizes. The worst ratios come last.
"""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

import cv2
import numpy as np
from PIL import Image
from python_calls import Row, medians

import twinbit

ONE_THREAD = twinbit.Placement("cpu", threads=1)
SIZES = [(1024, 1024), (1021, 1021), (33, 30_000), (30_000, 33), (64, 64)]
CHANNELS = [(), (3,), (4,)]
SCALES = [1 / 100, 1 / 10, 0.999, 3]


def images() -> Iterator[Any]:
    random = np.random.default_rng(1)
    for (width, height), channels in itertools.product(SIZES, CHANNELS):
        yield random.integers(0, 256, (height, width, *channels), np.uint8)
    for dtype, channels in itertools.product((np.uint16, np.float32), CHANNELS):
        yield random.integers(0, 2**16, (1021, 1021, *channels)).astype(dtype)


def rows_of(image: Any) -> Iterator[Row]:
    height, width = image.shape[:2]
    out = np.empty_like(image)
    blur = partial(twinbit.blur, image, alpha="none", out=out, device=ONE_THREAD)
    for radius in (1, 15):
        box = (2 * radius + 1,) * 2
        yield f"box {radius}", partial(blur, radius), partial(cv2.blur, image, box, out)
    for sigma in (0.5, 3, 12):
        theirs = partial(cv2.GaussianBlur, image, (2 * round(4 * sigma) + 1,) * 2, sigma, out)
        yield f"Gaussian {sigma}", partial(blur, sigma=sigma), theirs
    if image.itemsize > 1 and image.ndim > 2:
        return  # Pillow has no such mode.
    picture = Image.fromarray(image)
    for scale, name in itertools.product(SCALES, ("nearest", "bicubic")):
        size = (max(1, round(width * scale)), max(1, round(height * scale)))
        ours = partial(twinbit.resize, image, size, name, device=ONE_THREAD)  # type: ignore[arg-type]
        theirs = partial(picture.resize, size, Image.Resampling[name.upper()])
        yield f"{name} {scale:.3g}", ours, theirs


def main() -> None:
    cv2.setNumThreads(1)
    found = []
    for image in images():
        for name, *calls in rows_of(image):
            ours, theirs = medians(calls, lambda: None)
            row = f"| {name} | {image.dtype} | {image.shape} | {ours * 1e3:.3g} |"
            found.append((theirs / ours, row))
    print("| work | type | shape | ms | ratio |\n|---|---|---|---|---|")
    for ratio, row in sorted(found, reverse=True):
        print(f"{row} {ratio:.2f}x |")


if __name__ == "__main__":
    main()
