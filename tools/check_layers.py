"""Checks from #include lines that the project's dependencies point down only, and that the
product keeps its calls of the operating system in one file."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PUBLIC = "include/twinbit"
SOURCE_ENDINGS = (".h", ".cc", ".cu", ".cuh", ".h.in", ".comp", ".glsl")
OUTPUT_FOLDERS = ("build", "out")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)[>"]')
SYSTEM = "src/os"
SYSTEM_HEADER = re.compile(
    r"(sys|linux)/.*"
    r"|(dirent|dlfcn|fcntl|iconv|malloc|poll|pthread|sched|signal|spawn|unistd|windows)\.h"
)
MAY_CALL_THE_SYSTEM = (SYSTEM, "bench", "tests")

OCEAN_HEADERS = ("sea.h", "sea_shader.h", "ships.h", "simulation.h", "wake.h")
CROWD_HEADERS = ("crowd.h", "model.h", "rig.h", "skinning.h", "walkers.h")
FILE_HEADERS = ("buoy.h", "csv.h", "map_files.h", "mesh_files.h", "rig_files.h")
# The public headers above the core's own, which every layer may include.
MODULE_HEADERS = (
    *("image.h", "io.h", "kernel.h", "linalg.h", "scene.h", "verify.h", "twinbit.h"),
    *("glyphs.h", "paths.h", "render.h", "scenery.h", "text.h", "tiles.h", "world.h"),
    *OCEAN_HEADERS,
    *CROWD_HEADERS,
    *FILE_HEADERS,
)


@dataclass(frozen=True)
class Layer:
    """What a folder may include, beside its own files and the core's public headers."""

    folders: tuple[str, ...] = ()
    module_headers: tuple[str, ...] = ()


LAYERS = {
    PUBLIC: Layer(),
    SYSTEM: Layer(),
    "src/core": Layer(),
    "src/backends": Layer(("src/core",)),
    "src/kernel": Layer(("src/core", "src/backends"), ("kernel.h",)),
    "src/image": Layer(("src/core", "src/backends"), ("image.h", "tiles.h")),
    "src/linalg": Layer(("src/core", "src/backends"), ("linalg.h",)),
    "src/ocean": Layer(("src/core", "src/kernel"), ("image.h", "kernel.h", *OCEAN_HEADERS)),
    "src/crowd": Layer(("src/core", "src/backends", "src/kernel"), ("kernel.h", *CROWD_HEADERS)),
    "src/paths": Layer(("src/core", "src/backends"), ("paths.h",)),
    "src/glyphs": Layer(("src/core", "src/backends"), ("glyphs.h",)),
    "src/text": Layer(("src/core", "src/io"), ("glyphs.h", "text.h")),
    "src/verify": Layer(
        ("src/core",),
        (
            *("glyphs.h", "image.h", "kernel.h", "linalg.h", "paths.h", "verify.h"),
            *OCEAN_HEADERS,
            *CROWD_HEADERS,
        ),
    ),
    "src/io": Layer(("src/core",), ("image.h", "io.h", "rig.h", "sea.h", *FILE_HEADERS)),
    "src/scenery": Layer(("src/core",), ("scenery.h",)),
    "src/scene": Layer(
        ("src/core", "src/io"),
        ("io.h", "scene.h", "scenery.h", *OCEAN_HEADERS, *CROWD_HEADERS, *FILE_HEADERS),
    ),
    "src/world": Layer(("src/core",), ("scene.h", "world.h", *OCEAN_HEADERS, *CROWD_HEADERS)),
    "src/render": Layer(
        ("src/core", "src/backends"),
        ("image.h", "render.h", "scene.h", "world.h", *OCEAN_HEADERS, *CROWD_HEADERS),
    ),
    "capi": Layer((PUBLIC,)),
    "cli": Layer((PUBLIC,)),
    "viewer": Layer((PUBLIC, "cli")),
    "examples": Layer((PUBLIC,)),
    "python": Layer((PUBLIC,)),
    "bench": Layer((PUBLIC,)),
    "tests/timing": Layer((PUBLIC, "cli")),
    "tests/viewer": Layer((PUBLIC, "viewer")),
    "tests": Layer((PUBLIC, "src")),
}


def sources(root: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(root):
        left_out = OUTPUT_FOLDERS if Path(folder) == root else ()
        subfolders[:] = sorted(s for s in subfolders if s not in left_out and s[0] != ".")
        for name in sorted(names):
            if name.endswith(SOURCE_ENDINGS):
                yield Path(folder, name).relative_to(root)


def resolve(root: Path, source: Path, name: str, is_quoted: bool) -> Path | None:
    """The project's file that an #include means, or None for another project's."""
    bases = [source.parent] if is_quoted else []
    for base in [*bases, Path("include"), Path("src"), Path()]:
        path = Path(os.path.normpath(base / name))
        if (root / path).is_file() or (root / f"{path}.in").is_file():
            return path
    return None


def may_include(folder: str, header: Path) -> bool:
    layer = LAYERS[folder]
    if any(header.is_relative_to(allowed) for allowed in (folder, *layer.folders)):
        return True
    if header.is_relative_to(SYSTEM):
        return folder.startswith("src/") or folder in ("cli", "viewer")
    return header.is_relative_to(PUBLIC) and (
        header.name not in MODULE_HEADERS or header.name in layer.module_headers
    )


def violations(root: Path, source: Path) -> Iterator[str]:
    folder = next((name for name in LAYERS if source.is_relative_to(name)), None)
    if folder is None:
        yield f"{source}: {source.parent} is no declared layer; add it to tools/check_layers.py"
        return
    lines = (root / source).read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines, start=1):
        if include := INCLUDE.match(line):
            header = resolve(root, source, include[2], is_quoted=include[1] == '"')
            if header is not None and not may_include(folder, header):
                yield f"{source}:{number}: {folder} may not include {header}"
            if SYSTEM_HEADER.fullmatch(include[2]) and not folder.startswith(MAY_CALL_THE_SYSTEM):
                yield f"{source}:{number}: what needs {include[2]} belongs in {SYSTEM}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path(__file__).parent.parent)
    root = parser.parse_args().root.resolve()
    files = list(sources(root))
    problems = [problem for source in files for problem in violations(root, source)]
    if not files:
        problems.append(f"{root} holds no sources")
    print("\n".join(problems) or f"{len(files)} files keep to their layers")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
