"""Runs clang-tidy on all cores, and skips each file that has passed before as it is now.

Run it from the project's root, which is left out of the cache's keys so that clones share them.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# It skips system headers, in which older ones spend two thirds of their time.
CLANG_TIDY = "clang-tidy-22"
# GCC 12's own stable_sort calls what it deprecates. The build checks our code for that.
OPTIONS = ("--quiet", "--warnings-as-errors=*", "--extra-arg=-Wno-deprecated-declarations")
LINE_MARKER = re.compile(rb'^# \d+ "([^"<]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    source: Path
    build: Path
    directory: Path
    command: list[str]  # Without its output file.


def read_units(builds: list[Path]) -> dict[Path, Unit]:
    """How each source is compiled, by the first of `builds` that has it."""
    units: dict[Path, Unit] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            command = shlex.split(entry["command"])
            output = command.index("-o")
            del command[output : output + 2]
            directory = Path(entry["directory"])
            source = (directory / entry["file"]).resolve()
            units.setdefault(source, Unit(source, build, directory, command))
    return units


def output_of(command: list[str], directory: Path) -> bytes:
    return subprocess.run(command, cwd=directory, check=True, stdout=subprocess.PIPE).stdout


def cache_key(unit: Unit, version: bytes) -> str:
    root = Path.cwd()
    preprocessed = output_of([*unit.command, "-E"], unit.directory)
    config = output_of([CLANG_TIDY, "--dump-config", str(unit.source), "--"], root)
    parts = [version, config, shlex.join(unit.command).encode(), preprocessed]
    # Preprocessing drops comments and macros, which NOLINT and some checks depend on.
    for name in sorted(set(LINE_MARKER.findall(preprocessed))):
        path = unit.directory / os.fsdecode(name)
        if path.is_relative_to(root) and path.is_file():
            parts.append(path.read_bytes())
    return hashlib.sha256(b"\0".join(parts).replace(bytes(root), b"")).hexdigest()


def check(unit: Unit, version: bytes, cache: Path) -> str:
    """Returns "cached", "passed" or "failed"."""
    passed_before = cache / cache_key(unit, version)
    if passed_before.exists():
        return "cached"
    result = subprocess.run(
        [CLANG_TIDY, *OPTIONS, "-p", unit.build, unit.source],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if result.returncode != 0:
        print(result.stdout, flush=True)
        return "failed"
    passed_before.touch()
    return "passed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, action="append", required=True)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("sources", type=Path, nargs="+")
    arguments = parser.parse_args()

    units = read_units(arguments.build)
    sources = [source.resolve() for source in arguments.sources]
    if unbuilt := [str(source) for source in sources if source not in units]:
        print("no build compiles", ", ".join(unbuilt))
        return 1
    arguments.cache.mkdir(parents=True, exist_ok=True)
    # The later lines name this machine's processor.
    version = output_of([CLANG_TIDY, "--version"], Path.cwd()).splitlines()[0]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = list(pool.map(lambda s: check(units[s], version, arguments.cache), sources))
    print(", ".join(f"{outcomes.count(kind)} {kind}" for kind in ("passed", "cached", "failed")))
    return 1 if "failed" in outcomes else 0


if __name__ == "__main__":
    sys.exit(main())
