"""Images, matrices, oceans, crowds, paths and text, with the same bits on every processor.

NumPy arrays, Pillow images, and PyTorch or CuPy tensors go in, and the same kind comes out.
Every operation takes these:

device
    "auto", "cpu", "cuda[:N]", "vulkan[:N]", "reference", several joined by "+", or a Placement.
    None is the variable TWINBIT_DEVICE, or else "auto". It changes the speed, never the result.
out
    An array of the result's type and shape, which is filled and returned.

Image operations take a list of images too, and a layout: "hwc", "chw", "nhwc", "nchw", or "dhw"
for a volume. Without one, a PyTorch image has its channels first, and any other last.

>>> twinbit.resize(np.zeros((1080, 1920, 3), np.uint8), (640, 360), filter="bicubic").shape
(360, 640, 3)
"""

import copyreg

from twinbit import _native, crowd, mesh, ocean, text, world
from twinbit._devices import DeviceStatus, Verdict, devices, verify
from twinbit._errors import DeviceError, FormatError
from twinbit._files import ImageFile, read, read_image, write_image
from twinbit._native import (
    GridMap,
    ScanHeader,
    add,
    blur,
    built_backends,
    convert,
    gray,
    hash,
    matmul,
    normalize,
    prepare_devices,
    resize,
    simd_targets,
)
from twinbit._placement import Choice, Estimate, Placement
from twinbit.crowd import Crowd, Model, Walkers
from twinbit.mesh import Mesh, read_mesh, write_mesh
from twinbit.ocean import Ocean
from twinbit.text import Font
from twinbit.world import World, render

__version__ = _native.version()

# By name, as Python's own functions are, so that they can be sent to other processes.
copyreg.pickle(type(add), lambda function: function.__qualname__)

IMAGENET_MEAN = (0.485, 0.456, 0.406)
IMAGENET_STD = (0.229, 0.224, 0.225)

__all__ = [
    "IMAGENET_MEAN",
    "IMAGENET_STD",
    "Choice",
    "Crowd",
    "DeviceError",
    "DeviceStatus",
    "Estimate",
    "Font",
    "FormatError",
    "GridMap",
    "ImageFile",
    "Mesh",
    "Model",
    "Ocean",
    "Placement",
    "ScanHeader",
    "Verdict",
    "Walkers",
    "World",
    "add",
    "blur",
    "built_backends",
    "convert",
    "crowd",
    "devices",
    "gray",
    "hash",
    "matmul",
    "mesh",
    "normalize",
    "ocean",
    "prepare_devices",
    "read",
    "read_image",
    "read_mesh",
    "render",
    "resize",
    "simd_targets",
    "text",
    "verify",
    "world",
    "write_image",
    "write_mesh",
]
