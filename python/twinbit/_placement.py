"""The argument `device`, where a name does not say enough."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple


class Estimate(NamedTuple):
    """One way to do an operation. Its seconds include those of transfers and of a GPU's start."""

    devices: str
    seconds: float
    transfer_seconds: float
    start_seconds: float
    is_measured: bool


class Choice(NamedTuple):
    """What an operation weighed, and each device's share of what it did."""

    operation: str
    estimates: list[Estimate]
    shares: dict[str, float]
    ranges: int
    seconds: float


@dataclass(frozen=True)
class Placement:
    """Where an operation runs, with options. Pass it as `device`.

    >>> choices = []
    >>> where = twinbit.Placement("cpu", threads=1, explain=choices.append)
    >>> _ = twinbit.blur(np.zeros((64, 64), np.uint8), 3, device=where)
    >>> choices[0].shares
    {'cpu': 1.0}
    """

    device: str | Sequence[str] | None = None
    """A name as for `device`, or a list of devices, of which the fastest is taken."""
    _: KW_ONLY
    threads: int = 0
    """The most CPU threads that one operation uses. 0 is one for each core."""
    memory_limit: int = 0
    """The most bytes that are copied to one device at a time. 0 is no limit."""
    shares: Sequence[float] = ()
    """Each device's part of a split such as "cpu+cuda". Without them, the parts follow the load."""
    progress: Callable[[float], object] | None = None
    """Hears the share that is done, about 20 times a second. To cancel, it raises."""
    explain: Callable[[Choice], object] | None = None
    """Hears of each operation when it has ended."""

    def __post_init__(self) -> None:
        if not isinstance(self.device, str | None):
            names = tuple(self.device)
            if not all(isinstance(name, str) for name in names):
                raise TypeError(f"device is a name or a list of names, not {self.device!r}")
            object.__setattr__(self, "device", names)
        for name, end in ("threads", 2**31), ("memory_limit", 2**63):
            value = operator.index(getattr(self, name))
            if not 0 <= value < end:
                raise ValueError(f"{name} cannot be {value}")
            object.__setattr__(self, name, value)
        object.__setattr__(self, "shares", tuple(float(share) for share in self.shares))
        for name in "progress", "explain":
            callback = getattr(self, name)
            if callback is not None and not callable(callback):
                raise TypeError(f"{name} must be callable, not {type(callback).__name__}")


def plain(device: Any) -> Placement | str:
    """A Placement as it is, and the name of a PyTorch or CuPy device."""
    if isinstance(device, Placement):
        return device
    kind = type(device).__module__.partition(".")[0], type(device).__name__
    if kind == ("torch", "device"):
        return str(device)
    if kind == ("cupy", "Device"):
        return f"cuda:{device.id}"
    raise TypeError(f"device is a name, as in 'cpu', or a Placement, not {type(device).__name__}")
