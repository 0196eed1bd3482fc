# Written by tools/make_stubs.py. To renew it, build the target twinbit_python_stubs.
"""The compiled part of twinbit. Import its names from twinbit itself."""

import typing
from twinbit._types import Alpha, Border, Device, Filter, Images, Layout, Mode, Numbers, Rounding, Sides, Weights
from collections.abc import Callable, Sequence
import os
from typing import Any, overload

import numpy
import numpy.typing

import twinbit.crowd
import twinbit.mesh
import twinbit.ocean
import twinbit.ocean.spec
import twinbit.world


def version() -> str: ...

def list_devices() -> list[tuple[str, str, str]]: ...

def verify_devices(names: Sequence[str], operation: str, seed: int, cases: int, pinned: bool) -> list[tuple[str, str, int, list[str]]]: ...

def built_backends() -> list[str]:
    """
    The names of the back ends in this build, as in ['reference', 'cpu', 'vulkan'].
    """

def simd_targets() -> list[str]:
    """
    What may follow 'cpu:' in a device's name on this processor, widest first.
    """

def prepare_devices() -> None:
    """
    Opens the GPUs and measures all devices for 'auto' now, which can take a second.

    Otherwise that pause comes in the first call that could gain by a GPU.
    """

class ScanHeader:
    """
    What a NIfTI file says beside its voxels: where they lie, and their scale.
    """

    def __init__(self) -> None:
        """Voxels of 1 mm along the world's axes, the first at the origin."""

    @property
    def spacing_mm(self) -> list[float]:
        """The size of a voxel along x, y and z."""

    def after_resize(self, old_shape: Sequence[int], new_shape: Sequence[int]) -> ScanHeader:
        """
        The header of the same scan after a resize, so that it lies in the same place.
        """

def read_file(path: str | os.PathLike[str], apply_orientation: bool) -> Any: ...

def write_file(path: str | os.PathLike[str], pixels: object | None, layout: object | None, format: str | None, quality: object, icc_profile: bytes, scan: ScanHeader | None) -> None: ...

def gray(image: Images, *, weights: Weights = 'bt601', layout: Layout | None = None, out: Any = None, device: Device = None) -> Images:
    """
    RGB to gray, and RGBA to gray and alpha. Gray input is copied.

    The weights 'bt601' give Pillow's "L", and 'bt709' are those of HD video.

    >>> twinbit.gray(np.array([[[255, 0, 0], [0, 255, 0]]], np.uint8))
    array([[ 76, 150]], dtype=uint8)
    """

def blur(image: Images, radius: int | Sides | None = None, *, sigma: Numbers | None = None, border: Border = 'valid', rounding: Rounding = 'nearest', alpha: Alpha = 'straight', layout: Layout | None = None, out: Any = None, device: Device = None) -> Images:
    """
    A box blur of 2 * radius + 1 samples, or a Gaussian of sigma.

    Either is one number, or (x, y), or (x, y, z) for a volume, whose layout is 'dhw'.
    At the border 'valid' averages what is inside, 'zero' pads, and 'replicate' repeats.
    The last of 2 or 4 channels is opacity, which weights the colours, unless alpha is 'none'.

    >>> twinbit.blur(np.array([[0, 0, 90, 0, 0]], np.uint8), radius=1)
    array([[ 0, 30, 30, 30,  0]], dtype=uint8)
    """

def resize(image: Images, size: Sides | None = None, filter: Filter = 'bicubic', *, width: int | None = None, height: int | None = None, depth: int | None = None, scale: float | None = None, fit: Sides | None = None, short_side: int | None = None, crop: Sides | None = None, alpha: Alpha = 'straight', layout: Layout | None = None, out: Any = None, device: Device = None) -> Images:
    """
    Resamples with antialiasing. uint8 results equal Pillow's byte for byte.

    Give one of: size, as (width, height) or (width, height, depth); one side, which keeps the
    proportions; scale; fit, a size to shrink into; or short_side, as in torchvision.
    crop keeps only that (width, height) from the centre of the result.

    >>> twinbit.resize(np.zeros((1080, 1920, 3), np.uint8), (640, 360)).shape
    (360, 640, 3)
    >>> twinbit.resize(np.zeros((375, 500), np.uint8), short_side=256, crop=(224, 224)).shape
    (224, 224)
    """

def convert(image: Images, mode: Mode = 'rgb', *, layout: Layout | None = None, out: Any = None, device: Device = None) -> Images:
    """
    To 3 channels ('rgb') or 1 ('gray'), as Pillow's convert. Alpha is dropped.

    >>> twinbit.convert(np.array([[7]], np.uint8), "rgb")
    array([[[7, 7, 7]]], dtype=uint8)
    """

def normalize(image: Any, mean: Numbers = 0.0, std: Numbers = 1.0, *, layout: Layout | None = None, out: Any = None, device: Device = None) -> Any:
    """
    (sample / full scale - mean) / std in float32, with the channels first.

    It equals torchvision's ToTensor and Normalize. Full scale is 255 for uint8, 65535 for
    uint16, and otherwise 1. A Pillow image gives a NumPy array.

    >>> photo = np.zeros((224, 224, 3), np.uint8)
    >>> twinbit.normalize(photo, twinbit.IMAGENET_MEAN, twinbit.IMAGENET_STD).shape
    (3, 224, 224)
    """

def add(a: Any, b: Any, *, out: Any = None, device: Device = None) -> Any:
    """
    The sum of two int32, float32 or float64 arrays of one type, with broadcasting.

    >>> twinbit.add(np.array([[1, 2], [3, 4]], np.int32), [10, 20])
    array([[11, 22],
           [13, 24]], dtype=int32)
    """

def matmul(a: Any, b: Any, *, out: Any = None, device: Device = None) -> Any:
    """
    The matrix product, with NumPy's rules for vectors and batches.

    Both are int8, which gives int32, or int32, which wraps, or float32 or float64. A float entry
    is summed by fma in order of k, so it depends on its own row and column alone.

    >>> twinbit.matmul([[1.0, 2.0], [3.0, 4.0]], [1.0, 1.0])
    array([3., 7.])
    """

def hash(array: object | None) -> int:
    """
    XXH3 (64 bits) of the elements in row-major order, whatever the strides and device.

    >>> a = np.arange(6, dtype=np.int32).reshape(2, 3)
    >>> twinbit.hash(a) == twinbit.hash(np.asfortranarray(a))
    True
    """

def read_mesh(path: str | os.PathLike[str], node: object | None) -> twinbit.mesh.Mesh: ...

def write_mesh(path: str | os.PathLike[str], mesh: object) -> None: ...

def read_assembly(path: str | os.PathLike[str], node: object | None) -> tuple[twinbit.mesh.Assembly, tuple[str, ...]]: ...

def scenery(name: object, parts: object | None) -> twinbit.mesh.Assembly: ...

def ship_model(name: object, color: object | None) -> twinbit.ocean.ShipModel: ...

class Sea:
    def summary(self) -> twinbit.ocean.SeaSummary: ...

    def waves(self) -> tuple[twinbit.ocean.Wave, ...]: ...

    def fade(self, to: Sea, begin: float, end: float) -> Sea: ...

    def bounds(self, area: object) -> object: ...

    def probe(self, points: object | None, out: object | None, device: object | None) -> Any: ...

    def underwater(self, points: object | None, out: object | None, device: object | None) -> Any: ...

    def displace(self, positions: object, origin: object, time: float, out: object | None, device: object | None) -> Any: ...

    def grid(self, area: object, size: object, time: float, out: object | None, device: object | None) -> Any: ...

def by_way_of_host(is_underwater: bool, points: object | None, out: object | None, answer: Callable[[Any], Any]) -> Any: ...

def sample_foam(ocean: Simulation, ship: int, positions: object, origin: object, out: object | None) -> Any: ...

class OceanSpec:
    def __init__(self, arg: object, /) -> None: ...

    def record(self) -> twinbit.ocean.spec.OceanSpec: ...

    def waves(self) -> Sea: ...

    def with_touches(self, arg: Sea, /) -> Sea: ...

def read_ocean(path: str | os.PathLike[str]) -> tuple[OceanSpec, tuple[str, ...]]: ...

def read_buoy(path: str | os.PathLike[str], record: object | None) -> twinbit.ocean.BuoyRecord: ...

class Simulation:
    def __init__(self, spec: OceanSpec, foam: object | None, device: object | None) -> None: ...

    def time(self) -> float: ...

    def sea(self) -> Sea: ...

    def step(self) -> None: ...

    def advance_to(self, time: float) -> None: ...

    def move_to(self, device: object | None) -> None: ...

    def set_waves(self, arg: Sea, /) -> None: ...

    def touch(self, arg: object, /) -> None: ...

    def save(self) -> bytes: ...

    def restore(self, saved: bytes) -> None: ...

    def set_speed(self, ship: int, value: float) -> None: ...

    def set_direction(self, ship: int, value: float) -> None: ...

    def set_thrust(self, ship: int, value: float) -> None: ...

    def set_rudder(self, ship: int, value: float) -> None: ...

    def ship_count(self) -> int: ...

    def add_ship(self, arg: object, /) -> twinbit.ocean.Ship: ...

    def ship_summary(self, arg: int, /) -> twinbit.ocean.ShipSummary: ...

    def state(self, arg: int, /) -> twinbit.ocean.ShipState: ...

    def set_state(self, arg0: int, arg1: object, /) -> None: ...

    def set_route(self, arg0: int, arg1: object, /) -> None: ...

    def model_matrix(self, arg: int, /) -> object: ...

    def forces(self, arg0: int, arg1: object, arg2: float, /) -> twinbit.ocean.ShipForces: ...

    def attitudes(self) -> Any: ...

    def foam(self, arg: int, /) -> tuple[numpy.typing.NDArray[numpy.float32], tuple[float, ...]]: ...

def read_rig(path: str | os.PathLike[str], paint: bool) -> tuple[twinbit.crowd.Rig, tuple[str, ...]]: ...

def walking_figure() -> twinbit.crowd.Rig: ...

def add_clips(rig: object, source: object) -> tuple[twinbit.crowd.Rig, tuple[str, ...]]: ...

def mask_below(arg0: object, arg1: object, /) -> twinbit.crowd.Mask: ...

class Model:
    def __init__(self, rig: object, selection: object) -> None: ...

    def select(self, arg: object, /) -> Model: ...

    def rig(self) -> twinbit.crowd.Rig: ...

    def names(self) -> tuple[tuple[str, ...], ...]: ...

    def summary(self) -> dict[str, Any]: ...

    def palette(self) -> tuple[twinbit.crowd.PaletteEntry, ...]: ...

    def root_motion(self, clip: int, start: float, end: float) -> twinbit.crowd.Transform: ...

def pose(model: Model, clip: int, times: object | None, loop: bool, root_motion: object, output: object, out: object | None, device: object | None) -> Any: ...

def pose_vertices(model: Model, clip: int, times: object | None, loop: bool, root_motion: object, are_normals: bool, out: object | None, device: object | None) -> Any: ...

def skin(model: Model, palettes: object, morph_weights: object | None, positions: object | None, normals: object | None, device: object | None) -> tuple[Any, Any]: ...

def pose_bounds(model: Model, palettes: object, morph_weights: object | None, out: object | None, device: object | None) -> Any: ...

class Crowd:
    def __init__(self, arg: Sequence[Model], /) -> None: ...

    def time(self) -> float: ...

    def set_time(self, time: float) -> None: ...

    def count(self, arg: int, /) -> int: ...

    def reserve(self, kind: int, count: int, clips: int) -> None: ...

    def pose(self, output: object, outs: list[Any], device: object | None) -> list[Any]: ...

    def places(self, arg: int, /) -> numpy.typing.NDArray[numpy.float32]: ...

    def spawn(self, arg0: int, arg1: object, /) -> int: ...

    def at_row(self, arg0: int, arg1: int, /) -> int: ...

    def remove(self, arg: int, /) -> None: ...

    def has(self, arg: int, /) -> bool: ...

    def row_of(self, arg: int, /) -> int: ...

    def place(self, arg: int, /) -> twinbit.crowd.Transform: ...

    def set_place(self, arg0: int, arg1: object, /) -> None: ...

    def steer(self, arg0: int, arg1: float, arg2: float, arg3: float, /) -> None: ...

    def play(self, arg0: int, arg1: tuple[Any, ...], /) -> None: ...

    def set_speed(self, arg0: int, arg1: float, /) -> None: ...

    def clip_time(self, arg: int, /) -> float: ...

    def set_layer(self, name: int, index: int, playback: tuple[Any, ...], weight: float, blend: object, mask: object | None) -> None: ...

    def fade_layer(self, arg0: int, arg1: int, arg2: float, arg3: float, /) -> None: ...

    def remove_layer(self, arg0: int, arg1: int, /) -> None: ...

    def pose_one(self, name: int, output: object, time: object | None) -> numpy.typing.NDArray[numpy.float32]: ...

    def node_matrix(self, name: int, node: int, time: object | None) -> object: ...

class Walkers:
    def __init__(self, arg0: Model, arg1: object, /) -> None: ...

    def advance_to(self, time: float) -> None: ...

    def resize(self, count: int) -> None: ...

    def bounds(self) -> object: ...

    def crowd(self) -> Crowd: ...

class World:
    @overload
    def __init__(self, path: str | os.PathLike[str]) -> None: ...

    @overload
    def __init__(self, ocean: OceanSpec, looks: object, parts: object, crowds: list[Any], shot: object, sun: object) -> None: ...

    def warnings(self) -> tuple[str, ...]: ...

    def spec(self) -> OceanSpec: ...

    def shot(self) -> twinbit.world.Shot: ...

    def sun(self) -> twinbit.world.Sun: ...

    def camera(self) -> twinbit.world.Camera: ...

    def time(self) -> float: ...

    def advance_to(self, time: float) -> None: ...

    def ocean(self) -> Simulation: ...

    def crowd_count(self) -> int: ...

    def walkers(self, arg: int, /) -> Walkers: ...

    def pick(self, camera: object, x: float, y: float, size: object) -> tuple[Any, ...] | None: ...

    def render(self, camera: object, sun: object, size: object, sea_grid: int, device: object | None) -> numpy.typing.NDArray[numpy.uint8]: ...

    def close(self) -> None: ...

class TiledOperation:
    """Gray, blur or resize of an image that is given a tile at a time."""

    @staticmethod
    def gray(sample: object, shape: Sequence[int], layout: str, weights: str) -> TiledOperation: ...

    @staticmethod
    def blur(sample: object, shape: Sequence[int], layout: str, radius: object | None, sigma: object | None, border: str, rounding: str, alpha: str) -> TiledOperation: ...

    @staticmethod
    def resize(sample: object, shape: Sequence[int], layout: str, size: object | None, filter: object | None, width: object | None, height: object | None, depth: object | None, scale: object | None, fit: object | None, short_side: object | None, crop: object | None, alpha: str) -> TiledOperation: ...

    @property
    def result_shape(self) -> list[int]: ...

    def needs(self, tile: Sequence[tuple[int, int]]) -> list[tuple[int, int]]: ...

    def compute(self, window: object, tile: Sequence[tuple[int, int]], device: object | None) -> Any: ...

class GridMap:
    """
    A map for shortest paths, with eight directions and no corner cutting.

    `costs` is (H, W); 0, False and inf are walls. Cells are (x, y). Results are NumPy's arrays.

    >>> grid = twinbit.GridMap([[1, 0, 1], [1, 1, 1]])
    >>> cells, length = grid.path((0, 0), (2, 0))
    >>> cells.tolist(), length
    ([[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]], 4.0)
    """

    def __init__(self, costs: Any) -> None: ...

    @staticmethod
    def read(path: str | os.PathLike[str]) -> GridMap:
        """From a Moving AI .map, a picture with dark walls, or a .npy of costs."""

    def __reduce__(self) -> tuple[Any, ...]: ...

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    @property
    def costs(self) -> Any:
        """A copy, with 0 for walls."""

    @property
    def steps(self) -> list[tuple[int, int]]:
        """
        The eight steps that a flow field names, in the order that settles ties.
        """

    def path(self, start: Any, goal: Any) -> tuple[Any, float]:
        """
        The path's (N, 2) cells, and its length. With no path, there are none, and it is inf.
        """

    def paths(self, starts: Any, goals: Any, *, device: Device = None) -> list[tuple[Any, float]]:
        """
        As `path`, for (N, 2) starts and goals. A single start or goal serves for all.
        """

    def lengths(self, starts: Any, goals: Any, *, device: Device = None) -> Any:
        """As `paths`, with only their (N,) lengths."""

    def field(self, goals: Any, *, device: Device = None) -> tuple[Any, Any]:
        """
        Each cell's length to the nearest goal, and its next step, both (H, W).

        A step is an index of `steps`, 8 at a goal, or 255 where the length is inf.
        """

class FontHandle:
    """What twinbit.Font holds."""

    def __init__(self, file_or_name: bytes, face: object | None) -> None: ...

    def name(self) -> tuple[bytes, str, int]: ...

    def draw(self, text: bytes, size: float, fall_back: bool, device: Device) -> tuple[Any, list[bytes]]: ...

    def pack(self, characters: bytes, size: float, fall_back: bool, width: int, padding: int, device: Device) -> tuple[Any, ...]: ...
