"""Each array library's habits, for the compiled module, which views plain NumPy arrays by itself.

No library is imported for this: an array of one can only exist once the program has imported it.
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

TYPES = frozenset(
    "uint8 int8 uint16 int16 uint32 int32 uint64 int64 float32 float64".split()  # noqa: SIM905
)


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


def is_of(array: object, module: str, name: str) -> bool:
    return isinstance(array, getattr(sys.modules.get(module), name, ()))


def require_type(dtype: str) -> None:
    if dtype not in TYPES:
        raise TypeError(f"Twinbit has no type {dtype}; convert the array, as to float32 or uint8")


def require_no_rounding(dtype: str, wanted: str) -> None:
    if "complex" in dtype or ("float" in dtype and "int" in wanted):
        raise TypeError(f"the elements must be {wanted}, which cannot hold {dtype}")


def checked_tensor(tensor: Any) -> str:
    """The name of its type."""
    torch = sys.modules["torch"]
    if tensor.requires_grad and torch.is_grad_enabled():
        raise ValueError("Twinbit computes no gradients; use tensor.detach() or torch.no_grad()")
    if tensor.layout is not torch.strided or not (tensor.is_cuda or tensor.is_cpu):
        raise TypeError(
            f"a tensor must be dense, on the CPU or CUDA, not {tensor.layout} on {tensor.device}"
        )
    return str(tensor.dtype).removeprefix("torch.")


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
    if array.dtype.name != dtype and array.size:
        require_no_rounding(array.dtype.name, dtype)
        if "int" in dtype:
            low, high, limits = int(array.min()), int(array.max()), np.iinfo(dtype)
            if low < limits.min or high > limits.max:
                raise ValueError(f"the values are from {low} to {high}, which {dtype} cannot hold")
    return np.require(array, dtype, "A")


def type_for_list(array: NDArray[Any], use: str) -> str:
    if array.dtype.kind in "iub":
        return "int32" if use == "numbers" else "uint8"
    return "float64" if use == "numbers" else "float32"


def to_read(given: Any, use: str, dtype: str | None) -> Adapter:
    """`use` is a name of the compiled module's `Use`. With a `dtype`, elements are converted."""
    if is_of(given, "torch", "Tensor"):
        own = checked_tensor(given)
        if dtype not in (None, own):
            require_no_rounding(own, dtype)
            return Torch(given.to(getattr(sys.modules["torch"], dtype)))
        require_type(own)
        return Torch(given.resolve_neg() if given.is_neg() else given)
    if is_of(given, "cupy", "ndarray"):
        if dtype is not None and given.dtype != dtype:
            require_no_rounding(given.dtype.name, dtype)
            return Cupy(given.astype(dtype))
        if given.dtype.char not in "bBhHiIlLqQfd":  # Its name takes microseconds to make.
            require_type(given.dtype.name)
        return Cupy(given)
    if use != "numbers" and is_of(given, "PIL.Image", "Image"):
        from twinbit._pillow import Pillow

        return Pillow(given, use)
    array = as_numpy(given)
    if dtype is None:
        is_list = isinstance(given, list | tuple | int | float)
        dtype = type_for_list(array, use) if is_list else array.dtype.name
        require_type(dtype)
    return Adapter(converted(array, dtype))


def to_write(out: Any, dtype: str, shape: tuple[int, ...]) -> Adapter:
    is_torch = is_of(out, "torch", "Tensor")
    if not (is_torch or isinstance(out, np.ndarray) or is_of(out, "cupy", "ndarray")):
        raise TypeError(f"out must be a NumPy, PyTorch or CuPy array, not {type(out).__name__}")
    own = checked_tensor(out) if is_torch else dtype if out.dtype == dtype else out.dtype.name
    if own != dtype:
        raise TypeError(f"out must be {dtype}, not {own}")
    if out.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {tuple(out.shape)}")
    if is_torch:
        if out.is_neg():
            raise ValueError("out is a negated view; use its resolve_neg()")
        # Autograd must learn of the write, in case it has saved the tensor.
        sys.modules["torch"].autograd.graph.increment_version(out)
        return Torch(out)
    if not isinstance(out, np.ndarray):
        return Cupy(out)
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    return Adapter(as_numpy(out))
