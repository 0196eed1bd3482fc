"""The three NPP functions that serve as peers, on RGB tensors of bytes."""

import ctypes
import os
from ctypes import c_int, c_size_t, c_uint, c_void_p
from pathlib import Path
from typing import Any

import torch

BORDER_REPLICATE = 2
INTERPOLATION_CUBIC = 4


class Pair(ctypes.Structure):
    """NppiSize, and NppiPoint."""

    _fields_ = [("x", c_int), ("y", c_int)]


class Rectangle(ctypes.Structure):
    _fields_ = [("corner", Pair), ("size", Pair)]


class StreamContext(ctypes.Structure):
    _fields_ = [
        ("stream", c_void_p),
        ("device", c_int),
        ("multiprocessors", c_int),
        ("threads_per_multiprocessor", c_int),
        ("threads_per_block", c_int),
        ("shared_bytes_per_block", c_size_t),
        ("major", c_int),
        ("minor", c_int),
        ("stream_flags", c_uint),
        ("reserved", c_int),
    ]


def load(name: str) -> ctypes.CDLL:
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "lib64"
    found = sorted(toolkit.glob(f"lib{name}.so*"))
    return ctypes.CDLL(str(found[0]) if found else f"lib{name}.so", ctypes.RTLD_GLOBAL)


def rows(image: Any) -> tuple[c_void_p, int]:
    return c_void_p(image.data_ptr()), image.stride(0)


def size(image: Any) -> Pair:
    return Pair(image.shape[1], image.shape[0])


class Npp:
    def __init__(self) -> None:
        load("nppc")
        self._color = load("nppicc")
        self._filter = load("nppif")
        self._geometry = load("nppig")
        card = torch.cuda.get_device_properties(0)
        self._context = StreamContext(
            None,
            0,
            card.multi_processor_count,
            card.max_threads_per_multi_processor,
            1024,
            card.shared_memory_per_block,
            card.major,
            card.minor,
        )

    def gray(self, source: Any, result: Any) -> Any:
        function = self._color.nppiRGBToGray_8u_C3C1R_Ctx
        self._call(function, *rows(source), *rows(result), size(source))
        return result

    def box(self, source: Any, result: Any, radius: int) -> Any:
        side = 2 * radius + 1
        self._call(
            self._filter.nppiFilterBoxBorder_8u_C3R_Ctx,
            *(*rows(source), size(source), Pair(0, 0)),
            *(*rows(result), size(result)),
            *(Pair(side, side), Pair(radius, radius), BORDER_REPLICATE),
        )
        return result

    def cubic(self, source: Any, result: Any) -> Any:
        self._call(
            self._geometry.nppiResize_8u_C3R_Ctx,
            *(*rows(source), size(source), Rectangle(Pair(0, 0), size(source))),
            *(*rows(result), size(result), Rectangle(Pair(0, 0), size(result))),
            INTERPOLATION_CUBIC,
        )
        return result

    def _call(self, function: Any, *arguments: Any) -> None:
        status = function(*arguments, self._context)
        if status != 0:
            raise RuntimeError(f"{function.__name__} returned {status}")
