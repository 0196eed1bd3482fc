"""What a call from Python costs, beside the same call of NumPy, Pillow, PyTorch or CuPy.

    PYTHONPATH=build/python python bench/python_calls.py

Libraries that are not installed are left out. A GPU's calls are timed until their work has ended.
"""

import importlib
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import twinbit

Call = Callable[[], object]
Row = tuple[str, Call, Call]

ROUNDS = 9
ROUND_SECONDS = 0.01


def seconds_each(call: Call, count: int, wait: Call) -> float:
    start = time.perf_counter()
    for _ in range(count):
        call()
    wait()
    return (time.perf_counter() - start) / count


def medians(calls: list[Call], wait: Call) -> list[float]:
    """The calls take turns, so that a busy machine slows them alike."""
    for call in calls:
        seconds_each(call, 3, wait)
    counts = [max(1, int(ROUND_SECONDS / seconds_each(call, 5, wait))) for call in calls]
    rounds = [
        [seconds_each(call, count, wait) for call, count in zip(calls, counts, strict=True)]
        for _ in range(ROUNDS)
    ]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def arithmetic(library: Any, place: Callable[[Any], Any]) -> Iterator[Row]:
    a, out = (place(np.ones((4, 4), np.float32)) for _ in range(2))
    yield "add 4x4", partial(twinbit.add, a, a), partial(library.add, a, a)
    yield "add, out=", partial(twinbit.add, a, a, out=out), partial(library.add, a, a, out=out)
    yield "matmul 4x4", partial(twinbit.matmul, a, a), partial(library.matmul, a, a)


def numpy_rows() -> Iterator[Row]:
    yield from arithmetic(np, np.asarray)
    image, weights = np.ones((8, 8, 3), np.uint8), np.array([0.299, 0.587, 0.114], np.float32)
    yield "gray 8x8", partial(twinbit.gray, image), lambda: (image @ weights).astype(np.uint8)


def pillow_rows(pillow: Any) -> Iterator[Row]:
    for width, height in (16, 16), (1920, 1080):
        pixels = np.random.default_rng(1).integers(0, 256, (height, width, 3), np.uint8)
        image, size = pillow.fromarray(pixels), (width // 3, height // 3)
        for kind, given in ("array", pixels), ("image", image):
            name = f"resize {width}x{height} {kind}"
            yield name, partial(twinbit.resize, given, size), partial(image.resize, size)


def report(peer: str, rows: Iterator[Row], wait: Call = lambda: None) -> None:
    for name, ours, theirs in rows:
        own, other = medians([ours, theirs], wait)
        print(f"| {name} | {own * 1e6:.2f} | {peer} {other * 1e6:.2f} | {own / other:.2f} |")


def installed(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def main() -> None:
    print("| call | Twinbit, µs | peer, µs | ratio of times |\n|---|---|---|---|")
    report("NumPy", numpy_rows())
    if pillow := installed("PIL.Image"):
        report("Pillow", pillow_rows(pillow))
    if torch := installed("torch"):
        report("PyTorch CPU", arithmetic(torch, torch.from_numpy))
    if any(each.name == "cuda:0" and not each.problem for each in twinbit.devices()):
        if torch:
            on_card = partial(torch.tensor, device="cuda")
            report("PyTorch CUDA", arithmetic(torch, on_card), torch.cuda.synchronize)
        if cupy := installed("cupy"):
            report("CuPy", arithmetic(cupy, cupy.asarray), cupy.cuda.runtime.deviceSynchronize)


if __name__ == "__main__":
    main()
