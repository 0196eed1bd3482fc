"""The package as a whole: its examples, its stubs, and what importing it costs."""

import doctest
import importlib.util
import inspect
import pkgutil
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import twinbit

ROOT = Path(__file__).resolve().parents[2]


def documented():
    """The package, its public modules, and all that they export, with the members of classes."""
    modules = [twinbit]
    for found in pkgutil.iter_modules(twinbit.__path__):
        if found.name[0] != "_" and found.name != "dask":
            modules.append(importlib.import_module(f"twinbit.{found.name}"))
    things = {module.__name__: module for module in modules}
    for module in modules:
        for name in getattr(module, "__all__", ()):
            if callable(thing := getattr(module, name)):
                things[name] = thing
                members = vars(thing) if inspect.isclass(thing) else {}
                things |= {f"{name}.{m}": getattr(thing, m) for m in members if m[0] != "_"}
    return things


EXAMPLES = {name: each.__doc__ for name, each in documented().items() if ">>>" in str(each.__doc__)}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_in_docstrings_hold(name, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"np": np, "twinbit": twinbit}
    test = doctest.DocTestParser().get_doctest(EXAMPLES[name], names, name, None, None)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted > 0 and failed == 0


def test_all_that_is_exported_has_a_docstring():
    assert [name for name in twinbit.__all__ if not getattr(twinbit, name).__doc__] == []


def test_the_stubs_are_those_of_the_module(monkeypatch):
    pytest.importorskip("nanobind", minversion="3.1")
    monkeypatch.setattr(sys, "path", [str(ROOT / "tools"), *sys.path])
    stubs = importlib.import_module("make_stubs").stubs()
    package = Path(twinbit.__file__).parent
    assert (package / "_native.pyi").read_text() == stubs, "build the target twinbit_python_stubs"
    assert (package / "py.typed").exists()


def test_a_type_checker_follows_kinds_and_catches_mistakes(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    monkeypatch.setenv("MYPYPATH", str(Path(twinbit.__file__).parent.parent))
    monkeypatch.chdir(tmp_path)
    program = """import twinbit, PIL.Image
image = PIL.Image.new("L", (4, 4))
twinbit.resize([image], (2, 2), device=twinbit.Placement("cpu"))[0].save("a.png")
twinbit.blur(image, sigma=(1, 2.5)).shape
twinbit.resize(image, (2, 2), filter="cubic")
"""
    report = mypy.run(["--cache-dir=/dev/null", "-c", program])[0]
    assert re.findall(r":(\d+): error", report) == ["4", "5"], report


def test_no_array_library_is_imported_and_no_driver_loaded(run_python):
    printed = run_python("""
        import sys
        twinbit.add([1], [2])
        twinbit.gray(np.zeros((2, 2, 3), ">u2"))
        print([name for name in ("torch", "cupy", "PIL", "dask") if name in sys.modules])
        print([name for name in ("libcuda", "libvulkan") if name in open("/proc/self/maps").read()])
    """)
    assert printed.split() == ["[]", "[]"]
