"""The work that is timed, and how one row of figures is printed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from ours import Operation

Shape = tuple[int, ...]
Samples = NDArray[np.generic]

UHD = (2160, 3840, 3)
FULL_HD = (1080, 1920, 3)
HD = (720, 1280, 3)
CUBE = (512, 512, 512)


@dataclass(frozen=True)
class Work:
    name: str
    operation: Operation
    source: Shape
    result: Shape
    dtype: str = "uint8"

    def samples(self) -> Samples:
        """Seeded noise. No path's speed depends on the values."""
        noise = np.random.default_rng(0).integers(0, 256, self.source, dtype=np.uint8)
        return noise.astype(self.dtype, copy=False)

    def blank_result(self) -> Samples:
        return np.ones(self.result, self.dtype)

    def bytes_moved(self) -> int:
        return int(np.prod(self.source) + np.prod(self.result)) * np.dtype(self.dtype).itemsize


def box(radius: int, dtype: str = "uint8") -> Work:
    name = f"box blur, radius {radius}" + ("" if dtype == "uint8" else f", {dtype}")
    return Work(name, Operation("box", radius), UHD, UHD, dtype)


def cube(dtype: str) -> Work:
    name = "512³ volume, radius 2" + ("" if dtype == "uint8" else f", {dtype}")
    return Work(name, Operation("box", 2, layout="dhw"), CUBE, CUBE, dtype)


WORKS = [
    Work("gray", Operation("gray"), UHD, UHD[:2]),
    box(1),
    box(7),
    box(31),
    box(511),
    Work("Gaussian blur, sigma 3", Operation("gaussian", 3), UHD, UHD),
    Work("bicubic to 1280x720", Operation("resize", choice="bicubic"), UHD, HD),
    Work("B-spline, 1080p to 4K", Operation("resize", choice="bspline"), FULL_HD, UHD),
    cube("uint8"),
    box(1, "uint16"),
    box(511, "uint16"),
    box(1, "float32"),
    box(31, "float32"),
    Work("bicubic to 1280x720, float32", Operation("resize", choice="bicubic"), UHD, HD, "float32"),
    cube("int16"),
    cube("float32"),
]


def agreement(work: Work, ours: Samples, theirs: Samples) -> str:
    """The largest difference, away from the borders, where libraries have their own rules."""
    operation = work.operation
    margin = {"box": operation.amount, "gaussian": 4 * operation.amount}.get(operation.name, 8)
    inner = (slice(int(margin), -int(margin)),) * (3 if operation.layout == "dhw" else 2)
    gap = np.abs(ours[inner].astype(np.float32) - theirs[inner].astype(np.float32)).max()
    return f"{gap:.2g}"


def milliseconds(seconds: float) -> str:
    value = seconds * 1000
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|---" * len(titles) + "|")
