"""Fails if a library holds a fused multiply-add that was not asked for.

A fused instruction rounds once where the definition rounds twice, and compilers have been seen to
emit one in spite of -ffp-contract=off.
"""

import argparse
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

# The objects whose definition calls for fma, as in "libtwinbit_linalg.a(matmul_cpu.cc.o)".
ALLOWED: frozenset[str] = frozenset(
    {
        "libtwinbit_linalg.a(methods.cc.o)",
        "libtwinbit_ocean_grid_kernels_kernels.a(lanes.cc.o)",
        "libtwinbit_verify_proof_kernels_kernels.a(lanes.cc.o)",
    }
)

OBJECT = re.compile(r"(\S+):\s+file format ")
FUNCTION = re.compile(r"[0-9a-f]+ <(.+)>:$")
INSTRUCTION = re.compile(r"\s*[0-9a-f]+:\t(\S+)")
# x86's vfmadd231ps and its kin, and Arm's fmadd and fmla and theirs.
FUSED = re.compile(r"v?fc?n?m(add|sub)|fn?ml[as]")


def problems_in(library: Path) -> list[str]:
    listing = subprocess.run(
        ["objdump", "--disassemble", "--demangle", "--no-show-raw-insn", library],
        check=True,
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "LC_ALL": "C"},
    ).stdout
    fused: Counter[str] = Counter()
    instructions = 0
    member = function = ""
    for line in listing.splitlines():
        if found := INSTRUCTION.match(line):
            instructions += 1
            if FUSED.match(found[1]) and member not in ALLOWED:
                fused[f"{member}: {found[1]} in {function}"] += 1
        elif found := FUNCTION.match(line):
            function = found[1]
        elif found := OBJECT.match(line):
            member = f"{library.name}({found[1]})"
    if instructions == 0:
        return [f"{library}: objdump shows no instructions"]
    return [f"{place} ({count})" for place, count in fused.items()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path)
    libraries = parser.parse_args().libraries
    problems = [problem for library in libraries for problem in problems_in(library)]
    print("\n".join(problems) or f"no stray fused multiply-add in {len(libraries)} libraries")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
