"""Which devices there are, and the proof that they give the same bits."""

from collections.abc import Sequence
from typing import NamedTuple

from twinbit import _native


class DeviceStatus(NamedTuple):
    name: str
    description: str
    problem: str | None
    """Why it cannot be used, if it cannot."""


class Verdict(NamedTuple):
    """How one device did at one operation. A failure names the case and the first wrong element."""

    device: str
    operation: str
    cases: int
    failures: list[str]


def devices() -> list[DeviceStatus]:
    """Tries every device. A back end that has none has one entry that says why.

    >>> [device.name for device in twinbit.devices() if not device.problem][:2]
    ['reference', 'cpu']
    """
    return [DeviceStatus(name, text, why or None) for name, text, why in _native.list_devices()]


def verify(
    device: str | Sequence[str] = (),
    *,
    only: str | None = None,
    seed: int = 1,
    cases: int = 100,
    pinned: bool = True,
) -> list[Verdict]:
    """Compares devices, by default all, with the plain definitions, over awkward sizes and strides.

    `only` names one operation. `cases` counts the random ones for each, beside the fixed ones.
    `pinned` also checks a few large results against recorded hashes.

    >>> [each.failures for each in twinbit.verify("cpu", only="add", cases=5)]
    [[]]
    """
    if not 0 <= seed < 2**64:
        raise ValueError(f"seed must be from 0 to 2**64 - 1, not {seed}")
    if not 0 <= cases < 2**31:
        raise ValueError(f"cases cannot be {cases}")
    names = [device] if isinstance(device, str) else list(device)
    rows = _native.verify_devices(names, only or "", seed, cases, bool(pinned))
    return [Verdict(*row) for row in rows]
