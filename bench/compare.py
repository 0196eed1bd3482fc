"""Times Twinbit beside its peers in one run, and prints the tables of docs/speed.md."""

import argparse
from pathlib import Path

import folder
import on_cpu
from ours import load_bridge
from works import WORKS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("where", choices=["cpu", "cuda", "folder"])
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    parser.add_argument("--only", default="", help="only the rows whose name holds this")
    parser.add_argument("--photo", type=Path, help="for 'folder': the JPEG that fills it")
    arguments = parser.parse_args()

    works = [work for work in WORKS if arguments.only in work.name]
    if arguments.where == "cpu":
        on_cpu.run(works, load_bridge(arguments.build))
    elif arguments.where == "cuda":
        import on_gpu  # Its peers are not installed on a machine with no card.

        on_gpu.run(works, load_bridge(arguments.build))
    elif arguments.photo is None:
        parser.error("'folder' needs --photo")
    else:
        folder.run(arguments.photo, arguments.build / "twinbit")


if __name__ == "__main__":
    main()
