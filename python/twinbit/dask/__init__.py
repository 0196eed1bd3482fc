"""Twinbit's operations on Dask arrays and Zarr stores, with the same bits as on one machine.

The functions are lazy, and take the options of their namesakes, but for `out`. Neither the chunks
nor the workers' devices change a result. Without `device`, each worker uses its own
TWINBIT_DEVICE, or else "auto". A task takes one thread, unless `device` is a Placement with more.

>>> import dask.array as da, twinbit.dask
>>> image = np.random.default_rng(1).integers(0, 256, (300, 400, 3), np.uint8)
>>> lazy = twinbit.dask.blur(da.from_array(image, chunks=(70, 90, 2)), sigma=3)
>>> np.array_equal(lazy.compute(), twinbit.blur(image, sigma=3))
True
"""

try:
    import dask.array  # noqa: F401
except ImportError as error:
    raise ImportError("twinbit.dask needs Dask: pip install 'twinbit[dask]'") from error

from twinbit.dask._images import blur, gray, resize
from twinbit.dask._linalg import matmul
from twinbit.dask._partitions import pose, probe, underwater

__all__ = ["blur", "gray", "matmul", "pose", "probe", "resize", "underwater"]
