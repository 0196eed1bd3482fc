"""Calls Twinbit on NumPy arrays and PyTorch tensors, through the bridge that CMake builds."""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# In the order of twinbit::Type.
TYPES = [f"{sign}int{bits}" for bits in (8, 16, 32, 64) for sign in ("u", "")]
TYPES += ["float32", "float64"]


@dataclass(frozen=True)
class Operation:
    name: str  # gray, box, gaussian or resize
    amount: float = 0  # the radius, or sigma
    choice: str = "valid"  # the border, or the filter
    layout: str = "hwc"


class Operand(ctypes.Structure):
    _fields_ = [
        ("address", ctypes.c_void_p),
        ("shape", ctypes.c_int64 * 6),
        ("rank", ctypes.c_int),
        ("type", ctypes.c_int),
        ("on_gpu", ctypes.c_int),
    ]


class Request(ctypes.Structure):
    _fields_ = [
        ("operation", ctypes.c_char_p),
        ("device", ctypes.c_char_p),
        ("layout", ctypes.c_char_p),
        ("choice", ctypes.c_char_p),
        ("stream", ctypes.c_void_p),
        ("amount", ctypes.c_double),
        ("threads", ctypes.c_int),
        ("input", Operand),
        ("output", Operand),
    ]


def load_bridge(build: Path) -> ctypes.CDLL:
    bridge = ctypes.CDLL(str((build / "libtwinbit_bench.so").resolve()))
    bridge.bridge_prepare.restype = ctypes.c_char_p
    bridge.bridge_run.restype = ctypes.c_char_p
    return bridge


def operand_of(array: Any) -> Operand:
    on_gpu = hasattr(array, "data_ptr")
    return Operand(
        array.data_ptr() if on_gpu else array.ctypes.data,
        (ctypes.c_int64 * 6)(*array.shape),
        array.ndim,
        TYPES.index(str(array.dtype).removeprefix("torch.")),
        on_gpu,
    )


class Call:
    """One operation from one packed array into another.

    On tensors it is queued on CUDA's default stream. On NumPy arrays it waits, and with
    device="cuda" it includes both transfers.
    """

    def __init__(
        self,
        bridge: ctypes.CDLL,
        operation: Operation,
        source: Any,
        result: Any,
        device: str,
        threads: int = 0,
    ) -> None:
        self._bridge = bridge
        self._source = source
        self._result = result
        self._call = ctypes.c_void_p()
        names = [operation.name, device, operation.layout, operation.choice]
        request = Request(
            *[name.encode() for name in names],
            None,
            operation.amount,
            threads,
            operand_of(source),
            operand_of(result),
        )
        self._check(bridge.bridge_prepare(ctypes.byref(request), ctypes.byref(self._call)))

    def __call__(self) -> Any:
        self._check(self._bridge.bridge_run(self._call))
        return self._result

    def __del__(self) -> None:
        self._bridge.bridge_free(self._call)

    @staticmethod
    def _check(error: bytes | None) -> None:
        if error is not None:
            raise RuntimeError(error.decode())
