"""Whether time and memory grow faster than the work, or with the frames of a long run.

    PYTHONPATH=build/python python bench/growth.py [DEVICE]

Each size runs in a process of its own. Memory is the host's peak, over what it was before the
inputs were made. The status is 1 if anything grows half again as fast as its work.
"""

import multiprocessing
import os
import resource
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

import twinbit
from twinbit.ocean import Ship, Spectrum, Touch

Call = Callable[[], object]

TIMES = 10
FRAMES = 100_000
SLACK = 1.5
# The allocator's own steps, which say nothing about growth.
NOISE_MIB = 2


def noise(*shape: int, dtype: Any = np.uint8) -> Any:
    return np.random.default_rng(1).integers(1, 255, shape, np.uint8).astype(dtype, copy=False)


def sea(**more: Any) -> twinbit.Ocean:
    return twinbit.Ocean(spectra=Spectrum(sea_state=3, components=8), **more)


def rippled(count: int) -> twinbit.Ocean:
    return sea(touches=[Touch(index % 97, index % 89) for index in range(count)])


def barges(count: int) -> list[Ship]:
    barge = partial(Ship, size=(20, 4, 8), draft=2, speed=4, method="points")
    return [barge(f"{index}", position=(0, 40 * index)) for index in range(count)]


def works(scale: int, device: Any) -> dict[str, Callable[[], Call]]:
    """What sets up each operation, at `scale` times its usual work."""
    # It is past the caches and the allocator's pools at both sizes.
    photo = partial(noise, 3000 * scale, 4000, 3)
    floats = partial(noise, dtype=np.float32)
    on: dict[str, Any] = {"device": device}
    figure = twinbit.Model.figure
    side = round(512 * scale**0.5)
    return {
        "gray": lambda: partial(twinbit.gray, photo(), **on),
        "box blur": lambda: partial(twinbit.blur, photo(), 7, **on),
        "Gaussian blur": lambda: partial(twinbit.blur, photo(), sigma=3, **on),
        "Gaussian's sigma": lambda: partial(twinbit.blur, noise(999, 999), sigma=3 * scale, **on),
        "volume": lambda: partial(twinbit.blur, noise(64 * scale, 999, 999), 2, layout="dhw", **on),
        "resize": lambda: partial(twinbit.resize, photo(), scale=0.4, **on),
        "batch": lambda: partial(twinbit.resize, [noise(64, 64, 3)] * 500 * scale, (32, 32), **on),
        "normalize": lambda: partial(twinbit.normalize, noise(1500 * scale, 2000, 3), **on),
        "add": lambda: partial(twinbit.add, *[floats(scale << 24)] * 2, **on),
        "matmul": lambda: partial(twinbit.matmul, floats(999 * scale, 999), floats(999, 999), **on),
        "sea grid": lambda: partial(sea().grid, (0, 0, 99, 99), (1024, 1024 * scale), 1, **on),
        "probes": lambda: partial(sea().probe, noise(100_000 * scale, 3, dtype=float), **on),
        "rings": lambda: partial(rippled(2000 * scale).grid, (0, 0, 99, 99), (128, 128), 2, **on),
        "ships": lambda: partial(sea(ships=barges(20 * scale)).simulate(**on).step, 20),
        "poses": lambda: partial(figure().pose, "run", floats(16_384 * scale), **on),
        "skinning": lambda: partial(
            figure().pose, "run", floats(200 * scale), output="vertices", **on
        ),
        "walkers": lambda: partial(walk, 5000 * scale),
        "field": lambda: partial(twinbit.GridMap(noise(side, side)).field, (0, 0), **on),
        "text": lambda: partial(twinbit.Font().draw, "Sphinx of black quartz\n" * 40 * scale, **on),
    }


def walk(count: int) -> None:
    twinbit.Walkers(twinbit.Model.figure(), count).advance_to(5)


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure(name: str, scale: int, device: str) -> tuple[float, float]:
    before = peak_mib()
    call = works(scale, twinbit.Placement(device, threads=1))[name]()
    seconds = []
    for _ in range(4):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return min(seconds), peak_mib() - before


def peaks_of_a_long_run(device: str) -> Iterator[float]:
    """After each fifth of the frames."""
    simulation = sea(ships=barges(2)).simulate(foam=twinbit.ocean.Foam(texels=32), device=device)
    people = twinbit.Walkers(twinbit.Model.figure(), 20, clips=["walk", "idle"])
    for frame in range(1, FRAMES + 1):
        simulation.step()
        simulation.grid((0, 0, 50, 50), (8, 8), device=device)
        people.advance_to(simulation.time)
        people.pose(device=device)
        if frame % (FRAMES // 5) == 0:
            yield peak_mib()


def main() -> int:
    device = sys.argv[1] if len(sys.argv) > 1 else "cpu"
    too_fast = []
    # glibc would reuse a small result's pages but fault in a large one's, which looks like growth.
    os.environ["MALLOC_MMAP_THRESHOLD_"] = str(1 << 20)
    print(f"| work | ms | at {TIMES} times | MiB | at {TIMES} times |\n|---|---|---|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in works(1, device):
            seconds, mib = pool.apply(measure, (name, 1, device))
            more_seconds, more_mib = pool.apply(measure, (name, TIMES, device))
            growth = more_seconds / seconds, more_mib / max(mib, NOISE_MIB)
            cells = f"{seconds * 1e3:.3g}", f"{growth[0]:.1f}x", f"{mib:.0f}", f"{growth[1]:.1f}x"
            print("|", " | ".join([name, *cells]), "|")
            if max(growth) > TIMES * SLACK:
                too_fast.append(name)
    peaks = list(peaks_of_a_long_run(device))
    print(f"\nPeak MiB after each {FRAMES // 5} frames:", *(f"{peak:.1f}" for peak in peaks))
    if peaks[-1] > peaks[0] + NOISE_MIB:
        too_fast.append("the long run")
    print("Growing too fast:", ", ".join(too_fast) or "nothing")
    return 1 if too_fast else 0


if __name__ == "__main__":
    sys.exit(main())
