"""Runs the twinbit command, and makes its inputs."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import PIL
from PIL import Image

# A sanitizer's own exit status is 1, which would pass for a clean refusal.
SANITIZER_ENVIRONMENT = {"ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99"}
NO_VULKAN_DRIVER = {"VK_DRIVER_FILES": "none.json", "VK_ICD_FILENAMES": "none.json"}
HANG_SECONDS = 900


class Twinbit:
    """The command, on one device, in one working folder."""

    def __init__(self, binary, folder, device=None):
        self.binary = binary
        self.folder = folder
        self.environment = os.environ | SANITIZER_ENVIRONMENT
        self.environment.pop("TWINBIT_DEVICE", None)
        if "vulkan" not in os.environ.get("TWINBIT_TEST_DEVICES", ""):
            # A software driver takes minutes over `verify`, and the C++ tests run its proof.
            self.environment |= NO_VULKAN_DRIVER
        if device:
            self.environment["TWINBIT_DEVICE"] = device

    def start(self, *arguments, **options):
        return subprocess.Popen(
            [self.binary, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"} | options,
        )

    def __call__(self, *arguments, status=0, **options):
        with self.start(*arguments, **options) as process:
            try:
                stdout, stderr = process.communicate(timeout=HANG_SECONDS)
            finally:
                process.kill()
        assert process.returncode == status, stderr
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    def report(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).stdout)

    def read(self, file, *options):
        """The pixels of a file, as the command reads them."""
        self("resize", file, "read.npy", "--scale", 1, *options)
        return np.load(self.folder / "read.npy")

    def apply(self, command, array, *options):
        np.save(self.folder / "in.npy", array)
        self(command, "in.npy", "out.npy", *options)
        return np.load(self.folder / "out.npy")

    def apply_all(self, command, arrays, *options):
        """Pairs each array with its result. They go as one folder, as a GPU is slow to start."""
        inputs = Path(tempfile.mkdtemp(dir=self.folder))
        outputs = inputs.with_suffix(".out")
        for index, array in enumerate(arrays):
            np.save(inputs / f"{index}.npy", array)
        self(command, inputs, outputs, *options)
        return [(array, np.load(outputs / f"{index}.npy")) for index, array in enumerate(arrays)]


def noise(shape, dtype=np.uint8, seed=0):
    """Over the whole range of an integer type, with many extremes; floats lie in [-1, 1)."""
    random = np.random.default_rng([seed, *shape])
    if np.issubdtype(dtype, np.floating):
        return random.uniform(-1, 1, shape).astype(dtype)
    limits = np.iinfo(dtype)
    margin = (limits.max - limits.min) // 8
    values = random.integers(limits.min - margin, limits.max + margin, shape)
    return values.clip(limits.min, limits.max).astype(dtype)


def save_photo(path, shape=(24, 32, 3), seed=0, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(noise(shape, seed=seed)).save(path, **options)
    return path


def pixels_of(path):
    with Image.open(path) as image:
        return np.asarray(image)


def pillow_resize(array, size, name="bicubic"):
    """Pillow 12's result. Later versions go vertically first more often, so they are held to its
    order by resizing one axis at a time."""
    image, kernel = Image.fromarray(array), Image.Resampling[name.upper()]
    if PIL.__version__.startswith("12.") or name == "nearest" or image.size == size:
        return np.asarray(image.resize(size, kernel))
    is_tall = image.height > 100 * image.width and size[1] < image.height
    halfway = (image.width, size[1]) if is_tall else (size[0], image.height)
    premultiplied = image.convert(image.mode.replace("A", "a"))
    resized = premultiplied.resize(halfway, kernel).resize(size, kernel)
    return np.asarray(resized.convert(image.mode))


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def assert_same(actual, expected, note=""):
    """Equal in type, shape and values."""
    np.testing.assert_array_equal(actual, expected, err_msg=str(note), strict=True)


def assert_within(actual, expected, tolerance):
    assert actual.shape == expected.shape
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)
