"""Twinbit beside OpenCV, Pillow, SciPy and a plain loop, on one thread each."""

import ctypes
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

import cv2
import numpy as np
from ours import Call
from PIL import Image
from scipy import ndimage
from works import Samples, Work, agreement, milliseconds, print_header, print_row

# A name, a call, and whether it computes the same filter as ours.
Peer = tuple[str, Callable[[], Any], bool]


def median_seconds(*calls: Callable[[], Any]) -> list[float]:
    """The calls take turns, so that a change in the machine's load falls on all alike."""
    times: list[list[float]] = [[] for _ in calls]
    for call in calls:
        call()
    deadline = time.perf_counter() + 2
    while len(times[0]) < 5 or time.perf_counter() < deadline:
        for call, seconds in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            seconds.append(time.perf_counter() - start)
    return [statistics.median(seconds) for seconds in times]


def resize_peers(work: Work, source: Samples, bridge: ctypes.CDLL) -> Iterator[Peer]:
    size = (work.result[1], work.result[0])
    if work.dtype == "float32":
        planes = [Image.fromarray(source[..., channel].copy()) for channel in range(3)]
        yield (
            "Pillow",
            lambda: np.dstack([np.asarray(plane.resize(size)) for plane in planes]),
            True,
        )
        return
    image = Image.fromarray(source)
    is_bicubic = work.operation.choice == "bicubic"
    yield "Pillow bicubic", lambda: image.resize(size, Image.Resampling.BICUBIC), is_bicubic
    if not is_bicubic:
        result = work.blank_result()

        def plain_loop() -> Samples:
            arguments = [source.ctypes, *image.size, result.ctypes, *size]
            bridge.plain_bspline(*arguments)
            return result

        yield "plain 16-tap loop", plain_loop, True


def peers_for(work: Work, source: Any, bridge: ctypes.CDLL) -> Iterator[Peer]:
    operation = work.operation
    result: Any = work.blank_result()
    side = 2 * int(operation.amount) + 1
    if operation.name == "resize":
        yield from resize_peers(work, source, bridge)
    elif operation.name == "gray":
        yield "OpenCV", lambda: cv2.cvtColor(source, cv2.COLOR_RGB2GRAY, result), True
    elif operation.name == "gaussian":
        yield "OpenCV", lambda: cv2.GaussianBlur(source, (0, 0), operation.amount, result), True
    elif operation.layout == "dhw":
        yield "SciPy", lambda: ndimage.uniform_filter(source, side, result), True
    else:
        yield "OpenCV", lambda: cv2.blur(source, (side, side), result), True


def compare(work: Work, bridge: ctypes.CDLL) -> None:
    source = work.samples()
    ours = Call(bridge, work.operation, source, work.blank_result(), "cpu", threads=1)
    threaded = Call(bridge, work.operation, source, work.blank_result(), "cpu")
    if not np.array_equal(ours(), threaded()):
        raise SystemExit(f"{work.name}: one thread and many disagree")
    halves = np.ones((2, work.bytes_moved() // 2), np.uint8)
    peers = list(peers_for(work, source, bridge))
    own, limit, *theirs = median_seconds(
        ours, lambda: np.copyto(halves[0], halves[1]), *[call for _, call, _ in peers]
    )
    (all_cores,) = median_seconds(threaded)
    for (name, call, same_filter), seconds in zip(peers, theirs, strict=True):
        print_row(
            work.name,
            milliseconds(own),
            f"{name} {milliseconds(seconds)}",
            f"{seconds / own:.1f}x",
            f"{limit / own:.0%}",
            milliseconds(all_cores),
            agreement(work, ours(), np.asarray(call())) if same_filter else "",
        )


def run(works: list[Work], bridge: ctypes.CDLL) -> None:
    cv2.setNumThreads(1)
    print_header("work", "ms", "peer, ms", "ratio", "of a copy", "all cores, ms", "differs by")
    for work in works:
        compare(work, bridge)
