import platform
import subprocess

import pytest


@pytest.fixture
def check(tool, tmp_path):
    def with_contraction(contraction):
        (tmp_path / "sum.cc").write_text("float sum(float a, float b) { return a * b + b; }\n")
        flags = ["-O2", f"-ffp-contract={contraction}"]
        if platform.machine() == "x86_64":
            flags.append("-mfma")
        subprocess.run(["c++", *flags, "-c", "sum.cc"], cwd=tmp_path, check=True)
        subprocess.run(["ar", "rc", "libsum.a", "sum.o"], cwd=tmp_path, check=True)
        return tool("check_fused.py", "libsum.a")

    return with_contraction


def test_a_multiply_and_an_add_pass(check):
    assert check("off").returncode == 0


def test_a_fused_instruction_fails_with_its_object_and_function(check):
    result = check("fast")
    assert result.returncode == 1
    assert "libsum.a(sum.o)" in result.stdout
    assert "sum(float, float)" in result.stdout


def test_a_library_with_no_code_fails(tool, tmp_path):
    subprocess.run(["ar", "rc", "libempty.a"], cwd=tmp_path, check=True)
    assert tool("check_fused.py", "libempty.a").returncode == 1
