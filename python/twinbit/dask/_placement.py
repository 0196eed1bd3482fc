"""Where a task runs."""

import dataclasses

from twinbit._placement import Placement, plain
from twinbit._types import Device


def for_tasks(device: Device) -> Placement:
    """`device`, with one thread unless it asks for more: Dask runs a task on each core itself.

    None is left for each worker to look up.
    """
    where = device if device is None or isinstance(device, str) else plain(device)
    if not isinstance(where, Placement):
        where = Placement(where)
    return dataclasses.replace(where, threads=where.threads or 1)
