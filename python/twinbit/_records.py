"""What the native module calls when it copies a dataclass from or to a C++ struct."""

import dataclasses
import functools
import importlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Vector = Sequence[float]
T = TypeVar("T")


@functools.cache
def record_named(name: str) -> tuple[type, tuple[str, ...]]:
    """The class that "ocean.Wave" names, and its fields in order."""
    module, _, attribute = name.rpartition(".")
    record = getattr(importlib.import_module(f"twinbit.{module}"), attribute)
    return record, tuple(field.name for field in dataclasses.fields(record))


def rows_as_bytes(value: Any, dtype: str, row: tuple[int, ...], name: str) -> bytes:
    if value is None:
        return b""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} is not an array: {error}") from None
    if array.size == 0:
        return b""
    is_index = np.dtype(dtype).kind == "u"
    if array.dtype.kind not in ("iu" if is_index else "iufb"):
        raise TypeError(f"{name} takes {'integers' if is_index else 'numbers'}, not {array.dtype}")
    if row == (3, 4) and array.shape[1:] == (4, 4) and (array[:, 3] == (0, 0, 0, 1)).all():
        array = array[:, :3]
    if row and array.shape[1:] != row:
        raise ValueError(
            f"{name} has the shape {array.shape}, but must be (N, {str(row)[1:-1].rstrip(',')})"
        )
    if is_index and not 0 <= array.min() <= array.max() <= np.iinfo(dtype).max:
        raise ValueError(f"{name} must be from 0 to {np.iinfo(dtype).max}")
    with np.errstate(over="ignore"):  # The library refuses the infinity, and says where it is.
        return array.astype(dtype, copy=False).tobytes()


def array_of_bytes(data: bytes, dtype: str, shape: tuple[int, ...]) -> NDArray[Any]:
    return np.frombuffer(data, dtype).reshape(shape)


def _brief(value: object) -> str:
    if isinstance(value, np.ndarray) and value.size > 12:
        return f"<{value.dtype} {value.shape}>"
    if isinstance(value, tuple | list) and len(value) > 6:
        return f"<{len(value)} of {type(value[0]).__name__}>"
    return repr(value)


class Record:
    """A base for dataclasses. The repr leaves out defaults, and sums up long arrays."""

    def __repr__(self) -> str:
        shown = []
        for field in dataclasses.fields(self):  # type: ignore[arg-type]
            text = _brief(getattr(self, field.name))
            if text != repr(field.default):
                shown.append(f"{field.name}={text}")
        return f"{type(self).__name__}({', '.join(shown)})"


def listed(value: T | Iterable[T]) -> tuple[T, ...]:
    """Lets one thing stand for a list of it."""
    is_many = isinstance(value, Iterable) and not isinstance(value, str)
    return tuple(value) if is_many else (value,)  # type: ignore[arg-type, return-value]


def count_of(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def index_of(
    key: Any, names: Sequence[str], noun: str, missing: Callable[[str], Exception] = ValueError
) -> int:
    """Finds a thing by its name or its index."""
    if isinstance(key, str):
        if key in names:
            return names.index(key)
        known = ", ".join(map(repr, names[:20])) + (", ..." if len(names) > 20 else "")
        raise missing(
            f"there is no {noun} {key!r}; "
            + (f"the names are {known}" if names else "there are none")
        )
    if isinstance(key, bool) or not hasattr(key, "__index__") or np.ndim(key) > 0:
        raise TypeError(f"a {noun} is chosen by its name or its index, not by {type(key).__name__}")
    if not -len(names) <= key < len(names):
        raise IndexError(f"there is no {noun} {key}, of {len(names)}")
    return int(key) % len(names)
