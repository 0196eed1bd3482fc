"""Gray, blur and resize of Dask arrays and Zarr stores."""

import copy
from typing import Any

import dask.array as da

from twinbit._types import Alpha, Border, Device, Filter, Layout, Numbers, Rounding, Sides, Weights
from twinbit.dask._placement import for_tasks
from twinbit.dask._sources import Source, as_lazy
from twinbit.dask._tiling import Work, tiled


def gray(
    image: Source,
    *,
    weights: Weights = "bt601",
    layout: Layout | None = None,
    device: Device = None,
) -> da.Array:
    """`twinbit.gray`, lazily. The result has the image's chunks, with the channels in one."""
    return _apply("gray", image, layout, device, weights=weights)


def blur(
    image: Source,
    radius: int | Sides | None = None,
    *,
    sigma: Numbers | None = None,
    border: Border = "valid",
    rounding: Rounding = "nearest",
    alpha: Alpha = "straight",
    layout: Layout | None = None,
    device: Device = None,
) -> da.Array:
    """`twinbit.blur`, lazily, with its bits for any chunks.

    The result has the image's chunks, with the channels in one, and those that are smaller than
    the halo joined.
    """
    options = {"radius": radius, "sigma": sigma, "border": border, "rounding": rounding}
    return _apply("blur", image, layout, device, alpha=alpha, **options)


def resize(
    image: Source,
    size: Sides | None = None,
    filter: Filter = "bicubic",
    *,
    width: int | None = None,
    height: int | None = None,
    depth: int | None = None,
    scale: float | None = None,
    fit: Sides | None = None,
    short_side: int | None = None,
    crop: Sides | None = None,
    alpha: Alpha = "straight",
    layout: Layout | None = None,
    device: Device = None,
) -> da.Array:
    """`twinbit.resize`, lazily, with its bits for any chunks.

    The result's chunks shrink with the image, and never grow, so that a task handles about as
    much as one of the image's chunks.
    """
    sides = {"size": size, "width": width, "height": height, "depth": depth}
    others = {"scale": scale, "fit": fit, "short_side": short_side, "crop": crop}
    return _apply("resize", image, layout, device, filter=filter, alpha=alpha, **sides, **others)


def _apply(
    name: str, source: Source, layout: Layout | None, device: Device, **options: Any
) -> da.Array:
    image = as_lazy(name, source)
    if layout is None:
        layout = "nhwc" if image.ndim > 3 else "hwc"
    # The caller may change a list of sides before the tasks run.
    work = Work(name, image.dtype, image.shape, layout, copy.deepcopy(options), for_tasks(device))
    return tiled(work, image)
