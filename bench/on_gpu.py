"""Twinbit beside NPP, torchvision and CuPy, all on CUDA's default stream."""

import ctypes
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import cupy
import numpy as np
import torch
from cupyx.scipy import ndimage
from npp import Npp
from on_cpu import median_seconds
from ours import Call
from torchvision.transforms import InterpolationMode
from torchvision.transforms.v2 import functional
from works import Work, agreement, milliseconds, print_header, print_row

# Many times any L2 cache, so that every call finds its input in device memory.
ROTATED_BYTES = 600 << 20
# The card spins this long first, so that the host has queued every call before one runs.
HEAD_START_CYCLES = 10_000_000

# A name, a call from a source into a result, and whether it computes the same filter as ours.
Peer = tuple[str, Callable[[Any, Any], Any], bool]


def device_seconds(calls: Sequence[Callable[[], Any]]) -> float:
    """The median, over several runs through all the calls, of the card's time for one."""
    times = []
    for _ in range(8):
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        torch.cuda._sleep(HEAD_START_CYCLES)
        start.record()
        for call in calls:
            call()
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end) / 1000 / len(calls))
    return float(statistics.median(times[1:]))


def with_cupy(function: Any, *options: Any) -> Callable[[Any, Any], Any]:
    def call(source: Any, result: Any) -> Any:
        function(cupy.asarray(source), *options, output=cupy.asarray(result))
        return result

    return call


def with_torchvision(source: Any, result: Any) -> Any:
    size = list(result.shape[:2])
    planar = source.permute(2, 0, 1)
    return functional.resize(planar, size, InterpolationMode.BICUBIC).permute(1, 2, 0)


def peers_for(work: Work, npp: Npp) -> Iterator[Peer]:
    operation = work.operation
    radius = int(operation.amount)
    side = 2 * radius + 1
    if operation.name == "gray":
        yield "NPP", npp.gray, True
    elif operation.name == "gaussian":
        yield "CuPy", with_cupy(ndimage.gaussian_filter, (radius, radius, 0)), True
    elif operation.choice == "bicubic":
        yield "torchvision", with_torchvision, True
    elif operation.choice == "bspline":
        yield "NPP cubic", npp.cubic, False
    elif operation.layout == "dhw":
        yield "CuPy", with_cupy(ndimage.uniform_filter, side), True
    elif work.dtype == "uint8" and radius <= 31:  # NPP's time grows with the window's area.
        yield "NPP", partial(npp.box, radius=radius), True
    else:
        yield "CuPy", with_cupy(ndimage.uniform_filter, (side, side, 1)), True


def compare(work: Work, bridge: ctypes.CDLL, npp: Npp) -> None:
    samples = work.samples()
    expected = Call(bridge, work.operation, samples, work.blank_result(), "cpu")()
    count = max(ROTATED_BYTES // work.bytes_moved(), 2)
    pairs = [
        (torch.from_numpy(samples).cuda(), torch.from_numpy(work.blank_result()).cuda())
        for _ in range(count)
    ]
    own = device_seconds([Call(bridge, work.operation, *pair, "cuda") for pair in pairs])
    if not all(np.array_equal(result.cpu().numpy(), expected) for _, result in pairs):
        raise SystemExit(f"{work.name}: the GPU and the CPU disagree")

    (round_trip,) = median_seconds(
        Call(bridge, work.operation, samples, work.blank_result(), "cuda")
    )
    halves = torch.ones((count, 2, work.bytes_moved() // 2), dtype=torch.uint8, device="cuda")
    limit = device_seconds([partial(to.copy_, source) for to, source in halves])
    for name, call, same_filter in peers_for(work, npp):
        seconds = device_seconds([partial(call, *pair) for pair in pairs])
        print_row(
            work.name,
            milliseconds(own),
            f"{name} {milliseconds(seconds)}",
            f"{seconds / own:.2f}x" if seconds < 2 * own else f"{seconds / own:.1f}x",
            f"{limit / own:.0%}",
            milliseconds(round_trip),
            agreement(work, expected, call(*pairs[0]).cpu().numpy()) if same_filter else "",
        )


def run(works: list[Work], bridge: ctypes.CDLL) -> None:
    npp = Npp()
    print_header("work", "ms", "peer, ms", "ratio", "of a copy", "with transfers, ms", "differs by")
    for work in works:
        compare(work, bridge, npp)
