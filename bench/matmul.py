"""Times matmul beside OpenBLAS and NumPy, or cuBLAS and CuPy, with the data already in place.

On the CPU, both sides use OPENBLAS_NUM_THREADS threads, or else all cores. OpenBLAS can mistake a
processor in a virtual machine for an older one: check its choice, and set OPENBLAS_CORETYPE.
"""

import argparse
import ctypes
import os
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from ours import TYPES, load_bridge

ROUND_SECONDS = 0.01
# NumPy's integer product takes as long for every row, and many seconds for all.
NUMPY_INTEGER_ROWS = 16
# OpenBLAS's threads spin for a while after their work, and would take cores from ours.
SPIN_SECONDS = 0.2


@dataclass(frozen=True)
class Kind:
    name: str
    dtype: type
    most: int = 0  # For integers.


KINDS = [
    Kind("float32", np.float32),
    Kind("float64", np.float64),
    Kind("int32 < 1024", np.int32, 1024),
    Kind("int32", np.int32, 2**31),
    Kind("int8", np.int8, 128),
]


class Matrices(ctypes.Structure):
    _fields_ = [
        ("address", ctypes.c_void_p),
        ("shape", ctypes.c_int64 * 3),
        ("strides", ctypes.c_int64 * 3),
        ("type", ctypes.c_int),
    ]


def shapes_up_to(size: int) -> list[tuple[int, int, int, int]]:
    """Batches, M, N and K."""
    cubes = [(1, side, side, side) for side in (size, 256, 1000, size + 1)]
    thin = [(1, 1, size, size), (1, 64, size, size), (1, 16, 16, 2**18)]
    tall = [(1, 10**6, 1, 16), (1, 10**6, 4, 4)]
    return [*cubes, *thin, *tall, (16384, 16, 16, 16)]


def noise(kind: Kind, shape: tuple[int, ...], seed: int) -> Any:
    random = np.random.default_rng(seed)
    if kind.most:
        return random.integers(1 - kind.most, kind.most, shape).astype(kind.dtype)
    return random.standard_normal(shape, np.float32).astype(kind.dtype) / 3


def time_ours(bridge: ctypes.CDLL, device: str, threads: int, *arrays: Any) -> float:
    operands = (Matrices * 3)()
    for operand, array in zip(operands, arrays, strict=True):
        operand.address = array.ctypes.data
        operand.shape = array.shape
        operand.strides = tuple(stride // array.itemsize for stride in array.strides)
        operand.type = TYPES.index(array.dtype.name)
    seconds = float(bridge.bridge_time_matmul(device.encode(), threads, operands))
    if seconds == 0:
        raise SystemExit(1)
    return seconds


def median_seconds(call: Callable[[], Any], wait: Callable[[], Any] = lambda: None) -> float:
    def seconds_each(calls: int) -> float:
        wait()
        start = time.perf_counter()
        for _ in range(calls):
            call()
        wait()
        return (time.perf_counter() - start) / calls

    seconds_each(1)
    calls = min(max(int(ROUND_SECONDS / seconds_each(1)), 1), 200)
    return statistics.median(seconds_each(calls) for _ in range(5))


def time_cpu_peer(kind: Kind, a: Any, b: Any) -> tuple[str, float]:
    if not kind.most:
        product = a @ b
        seconds = median_seconds(lambda: np.matmul(a, b, out=product))
        time.sleep(SPIN_SECONDS)
        return "OpenBLAS", seconds
    rows, columns = a[:, :NUMPY_INTEGER_ROWS].astype(np.int32), b.astype(np.int32)
    start = time.perf_counter()
    rows @ columns
    return "NumPy", (time.perf_counter() - start) * a.shape[1] / rows.shape[1]


def time_gpu_peer(kind: Kind, a: Any, b: Any) -> tuple[str, float] | None:
    import cupy  # These are not installed on a machine with no card.
    import torch

    if kind.dtype == np.int32:
        left, right = (cupy.asarray(each[0] if len(each) == 1 else each) for each in (a, b))
        return "CuPy", median_seconds(lambda: left @ right, torch.cuda.synchronize)
    torch.backends.cuda.matmul.allow_tf32 = False
    left, right = (torch.from_numpy(each).cuda().squeeze(0) for each in (a, b))
    multiply = torch._int_mm if kind.most else torch.matmul
    if kind.most and (len(a) > 1 or a.shape[1] <= 16 or a.shape[2] % 8 or b.shape[2] % 8):
        return None  # PyTorch does not take this shape.
    product = multiply(left, right)
    seconds = median_seconds(lambda: multiply(left, right, out=product), torch.cuda.synchronize)
    return "PyTorch" if kind.most else "cuBLAS", seconds  # It does not get cuBLAS's best of int8.


def check(kind: Kind, a: Any, b: Any, product: Any) -> None:
    if kind.most:
        expected = a[-1, -1].astype(np.int32) @ b[-1].astype(np.int32)
        np.testing.assert_array_equal(product[-1, -1], expected)
    else:
        tolerance = 4 * a.shape[2] * np.finfo(a.dtype).eps
        np.testing.assert_allclose(product[-1, -1], a[-1, -1] @ b[-1], atol=tolerance)


def row_for(bridge: ctypes.CDLL, devices: list[str], kind: Kind, shape: tuple[int, ...]) -> str:
    batches, m, n, k = shape
    a, b = noise(kind, (batches, m, k), 1), noise(kind, (batches, k, n), 2)
    on_gpu = not devices[0].startswith("cpu")
    if on_gpu and kind.dtype == np.int8:  # The layout that cuBLAS is best at.
        b = b.transpose(0, 2, 1).copy().transpose(0, 2, 1)
    peer = (time_gpu_peer if on_gpu else time_cpu_peer)(kind, a, b)
    operations = 2 * batches * m * n * k / (1e12 if on_gpu else 1e9)
    cells = [kind.name, "x".join(map(str, shape[batches == 1 :]))]
    cells.append(f"{peer[0]} {operations / peer[1]:.4g}" if peer else "")
    threads = int(os.environ.get("OPENBLAS_NUM_THREADS", "0"))
    products = []
    for device in devices:
        product = np.zeros((batches, m, n), np.int32 if kind.most else a.dtype)
        seconds = time_ours(bridge, device, threads, a, b, product)
        products.append(product)
        cells.append(
            f"{operations / seconds:.4g}" + (f", {peer[1] / seconds:.2f}x" if peer else "")
        )
    for product in products[1:]:
        np.testing.assert_array_equal(product, products[0])
    check(kind, a, b, products[0])
    time.sleep(0 if on_gpu else SPIN_SECONDS)
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("devices", nargs="+", help="CPU devices, or else GPUs")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--only", default="", help="only the types whose name holds this")
    arguments = parser.parse_args()
    bridge = load_bridge(arguments.build)
    bridge.bridge_time_matmul.restype = ctypes.c_double

    on_cpu = arguments.devices[0].startswith("cpu")
    unit = "Gop/s" if on_cpu else "Top/s"
    print(f"| type | M x N x K | peer, {unit} | {' | '.join(arguments.devices)} |")
    for kind in KINDS:
        for shape in shapes_up_to(2048 if on_cpu else 4096) if arguments.only in kind.name else []:
            print(row_for(bridge, arguments.devices, kind, shape), flush=True)


if __name__ == "__main__":
    main()
