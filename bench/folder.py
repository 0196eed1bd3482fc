"""A folder of JPEGs to thumbnails: the whole command, beside loops over Pillow."""

import os
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from on_cpu import median_seconds
from PIL import Image
from works import milliseconds, print_header, print_row

COPIES = 64
SIDE = 256


def pillow_loop(photos: Path, out: Path, reducing_gap: float | None) -> None:
    for path in sorted(photos.iterdir()):
        with Image.open(path) as image:
            image.thumbnail((SIDE, SIDE), Image.Resampling.BICUBIC, reducing_gap)
            image.save(out / path.name, quality=90)


def run(photo: Path, command: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        photos, out = Path(scratch, "photos"), Path(scratch, "out")
        photos.mkdir()
        out.mkdir()
        for index in range(COPIES):
            shutil.copyfile(photo, photos / f"{index}.jpg")

        def ours(threads: int) -> None:
            options = ["--fit", f"{SIDE}x{SIDE}", "--threads", str(threads)]
            subprocess.run(
                [command, "resize", photos, out, *options], check=True, capture_output=True
            )

        cores = len(os.sched_getaffinity(0))
        calls = {
            "Pillow, the same pixels": partial(pillow_loop, photos, out, None),
            "Pillow, decoding at a reduced size (other pixels)": partial(
                pillow_loop, photos, out, 2
            ),
            "twinbit, 1 thread": partial(ours, 1),
            f"twinbit, {cores} threads": partial(ours, cores),
        }
        times = median_seconds(*calls.values())
    print_header("thumbnails", "ms a photo", "ratio")
    for name, seconds in zip(calls, times, strict=True):
        print_row(name, milliseconds(seconds / COPIES), f"{times[0] / seconds:.1f}x")
