"""Each array library's habits, for the compiled module, which views plain NumPy arrays by itself.

No library is imported for this: an array of one can only exist once the program has imported it.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

TYPES = {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
TYPES |= {"float32", "float64"}


class Adapter:
    """One array of a call."""

    array: Any
    memory: Any
    """A NumPy array or a DLPack capsule."""

    is_tensor = False
    is_pillow = False
    has_channels_first = False
    lacks_alpha = False
    is_indexed = False

    def __init__(self, array: Any) -> None:
        self.array = self.memory = array

    def empty(self, dtype: str, shape: tuple[int, ...]) -> "Adapter":
        """A new array of the same library, on the same device."""
        return Adapter(np.empty(shape, dtype))

    def stream(self) -> tuple[int, object]:
        """Of a CUDA array: the current cudaStream_t, and the object that would destroy it."""
        raise TypeError("this kind of array has no CUDA stream")

    def result(self) -> Any:
        return self.array


class Torch(Adapter):
    is_tensor = True
    has_channels_first = True

    def __init__(self, tensor: Any) -> None:
        self.array = tensor
        # Unlike __dlpack__, this orders no streams, which work on the current one does not need.
        self.memory = sys.modules["torch"].to_dlpack(tensor)

    def empty(self, dtype: str, shape: tuple[int, ...]) -> Adapter:
        torch = sys.modules["torch"]
        return Torch(torch.empty(shape, dtype=getattr(torch, dtype), device=self.array.device))

    def stream(self) -> tuple[int, object]:
        torch, index = sys.modules["torch"], self.array.get_device()
        # PyTorch's own compilers use the first, which takes a twentieth of the time.
        if raw_stream := getattr(torch._C, "_cuda_getCurrentRawStream", None):
            return raw_stream(index), None
        return torch.cuda.current_stream(index).cuda_stream, None


class Cupy(Adapter):
    is_tensor = True

    def __init__(self, array: Any) -> None:
        self.array = array
        self.memory = array.__dlpack__(stream=-1)  # -1 asks for no ordering.

    def empty(self, dtype: str, shape: tuple[int, ...]) -> Adapter:
        with self.array.device:
            return Cupy(sys.modules["cupy"].empty(shape, dtype))

    def stream(self) -> tuple[int, object]:
        cuda = sys.modules["cupy"].cuda
        stream = cuda.get_current_stream(self.array.device.id)
        is_owner = type(stream) is cuda.Stream and stream.ptr > 2  # Up to 2 are CUDA's own.
        return stream.ptr, stream if is_owner else None


def is_kind(kind: type, module: str, name: str) -> bool:
    return issubclass(kind, getattr(sys.modules.get(module), name, ()))


def is_of(array: object, module: str, name: str) -> bool:
    return is_kind(type(array), module, name)


def require_type(dtype: str) -> None:
    if dtype not in TYPES:
        raise TypeError(f"Twinbit has no type {dtype}; convert the array, as to float32 or uint8")


def require_no_rounding(dtype: str, wanted: str) -> None:
    if "complex" in dtype or ("float" in dtype and "int" in wanted):
        raise TypeError(f"the elements must be {wanted}, which cannot hold {dtype}")


@functools.cache
def name_of(dtype: Any) -> str:
    """Of any library's type. Making it takes longer than a small operation."""
    return dtype.name if isinstance(dtype, np.dtype) else str(dtype).removeprefix("torch.")


def check_tensor(tensor: Any) -> None:
    torch = sys.modules["torch"]
    if tensor.requires_grad and torch.is_grad_enabled():
        raise ValueError("Twinbit computes no gradients; use tensor.detach() or torch.no_grad()")
    if tensor.layout is not torch.strided or not (tensor.is_cuda or tensor.is_cpu):
        raise TypeError(
            f"a tensor must be dense, on the CPU or CUDA, not {tensor.layout} on {tensor.device}"
        )


def as_numpy(given: Any) -> NDArray[Any]:
    if is_of(given, "numpy.ma", "MaskedArray"):
        raise TypeError("a masked array's mask would be ignored; use its filled()")
    is_dlpack_alone = hasattr(given, "__dlpack__") and not hasattr(given, "__array__")
    array = np.from_dlpack(given) if is_dlpack_alone else np.asarray(given)
    if array.dtype.kind in "OSU":
        raise TypeError(f"an array of numbers is needed, not this {type(given).__name__}")
    return array


def converted(array: NDArray[Any], dtype: str) -> NDArray[Any]:
    """With native byte order, and aligned. It is copied only if it must be."""
    own = name_of(array.dtype)
    if own != dtype and array.size:
        require_no_rounding(own, dtype)
        if "int" in dtype:
            low, high, limits = int(array.min()), int(array.max()), np.iinfo(dtype)
            if low < limits.min or high > limits.max:
                raise ValueError(f"the values are from {low} to {high}, which {dtype} cannot hold")
    return array.astype(dtype, copy=not array.flags.aligned)


def type_for_list(array: NDArray[Any], use: str) -> str:
    if array.dtype.kind in "iub":
        return "int32" if use == "numbers" else "uint8"
    return "float64" if use == "numbers" else "float32"


def has_floats(*lists: Any) -> bool:
    return any(as_numpy(each).dtype.kind == "f" for each in lists)


def read_torch(given: Any, use: str, dtype: str | None) -> Adapter:
    check_tensor(given)
    own = name_of(given.dtype)
    if dtype is not None and dtype != own:
        require_no_rounding(own, dtype)
        return Torch(given.to(getattr(sys.modules["torch"], dtype)))
    require_type(own)
    return Torch(given.resolve_neg() if given.is_neg() else given)


def read_cupy(given: Any, use: str, dtype: str | None) -> Adapter:
    own = name_of(given.dtype)
    if dtype is not None and dtype != own:
        require_no_rounding(own, dtype)
        with given.device:
            return Cupy(given.astype(dtype))
    require_type(own)
    return Cupy(given)


def read_other(given: Any, use: str, dtype: str | None) -> Adapter:
    array = as_numpy(given)
    if dtype is None:
        is_untyped = type(given) in (list, tuple, int, float)
        dtype = type_for_list(array, use) if is_untyped else name_of(array.dtype)
        require_type(dtype)
    return Adapter(converted(array, dtype))


@functools.lru_cache
def reader_of(kind: type, use: str) -> Callable[[Any, str, str | None], Adapter]:
    if is_kind(kind, "torch", "Tensor"):
        return read_torch
    if is_kind(kind, "cupy", "ndarray"):
        return read_cupy
    if use != "numbers" and is_kind(kind, "PIL.Image", "Image"):
        from twinbit._pillow import Pillow

        return lambda given, use, dtype: Pillow(given, use)
    return read_other


def to_read(given: object, use: str, dtype: str | None) -> Adapter:
    """`use` is a name of the compiled module's `Use`. With a `dtype`, elements are converted."""
    kind: Any = type(given)
    return reader_of(kind, use)(given, use, dtype)


def to_write(out: Any, dtype: str, shape: tuple[int, ...]) -> Adapter:
    kind: Any = type(out)
    reader = reader_of(kind, "numbers")
    if reader is read_other and not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy, PyTorch or CuPy array, not {kind.__name__}")
    if name_of(out.dtype) != dtype:
        raise TypeError(f"out must be {dtype}, not {name_of(out.dtype)}")
    if out.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {tuple(out.shape)}")
    if reader is read_cupy:
        return Cupy(out)
    if reader is read_torch:
        check_tensor(out)
        if out.is_neg():
            raise ValueError("out is a negated view; use its resolve_neg()")
        # Autograd must learn of the write, in case it has saved the tensor.
        sys.modules["torch"].autograd.graph.increment_version(out)
        return Torch(out)
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    return Adapter(as_numpy(out))
