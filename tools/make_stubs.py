"""Writes the type stubs of twinbit._native, which must be importable from the working folder."""

import argparse
import importlib
import re
import sys
from pathlib import Path

from nanobind.stubgen import StubGen

HEADING = "# Written by tools/make_stubs.py. To renew it, build the target twinbit_python_stubs.\n"


def stubs() -> str:
    module = importlib.import_module("twinbit._native")
    generator = StubGen(module, include_private=True, quiet=True)
    generator.put(module)
    text = str(generator.get())
    # Signatures use the names of twinbit._types bare, so that help() reads well.
    types = Path(module.__file__ or "").with_name("_types.py").read_text(encoding="utf-8")
    names = re.findall(r"^([A-Z]\w*)(?:: TypeAlias)? =", types, re.MULTILINE)
    used = sorted(name for name in names if re.search(rf"(?:: |-> |\| |\[){name}\b", text))
    imports = f"import typing\nfrom twinbit._types import {', '.join(used)}\n"
    docstring, body = text.split("\n\n", 1)
    body = body.replace("import typing\n", "")
    body = re.sub(r"os\.PathLike(?!\[)", "os.PathLike[str]", body)
    return f"{HEADING}{docstring}\n\n{imports}{body}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    sys.path.insert(0, "")
    parser.parse_args().output.write_text(stubs(), encoding="utf-8")


if __name__ == "__main__":
    main()
