"""Completion, in each real shell, and the man page."""

import os
import re
import shutil
import subprocess

import pytest
from shell_driver import offers

DEVICES = "auto cpu cuda vulkan reference"


def commands_under(twinbit, *words):
    """Every command that --help leads to, with its help."""
    text = twinbit(*words, "--help").stdout
    yield words, text
    listed = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\S+)", listed, re.MULTILINE):
        yield from commands_under(twinbit, *words, name)


def options_in(help_text):
    return set(re.findall(r"^  (?:-h,)?(--[a-z-]+)", help_text, re.MULTILINE))


@pytest.fixture(params=["bash", "zsh", "fish"])
def complete(request, twinbit, need, tmp_path):
    shell = request.param
    need(shutil.which(shell), f"{shell} is not installed")
    (tmp_path / "script").write_text(twinbit("completion", shell).stdout)
    (tmp_path / "photo.png").touch()
    (tmp_path / "photos").mkdir()

    def last_words(line):
        # Shells differ in how much of the typed word they show again.
        found = offers(shell, tmp_path, f"twinbit {line}")
        return {re.split("[=+,]", word.rstrip("=/"))[-1] for word in found}

    return last_words


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("re", "render resize"),
        ("ocean ", "info grid probe float"),
        ("crowd ", "info pose"),
        ("completion ", "bash zsh fish"),
        ("resize a.png b.png --filter b", "box bilinear bicubic bspline"),
        ("resize --filter=bi", "bilinear bicubic"),
        ("resize --fi", "--filter --fit"),
        ("ocean grid --device ", DEVICES),
        ("gray --device vulkan+c", "cpu cuda"),
        ("verify --device vulkan,c", "cpu cuda"),
        ("gray --device cuda:0 --weights bt", "bt601 bt709"),
        ("gray --device=cuda:0 pho", "photo.png photos"),
        ("gray --json a.png pho", "photo.png photos"),
        ("ocean float --plot pho", "photo.png photos"),
        ("resize --width pho", ""),
        ("devices pho", ""),
    ],
)
def test_completion(complete, line, offered):
    assert complete(line) == set(offered.split())


def test_completion_has_the_options_of_every_command(twinbit, complete):
    commands = dict(commands_under(twinbit))
    assert ("ocean", "float") in commands
    for words, text in commands.items():
        assert complete(" ".join([*words, "--"])) == options_in(text), words


def test_an_unknown_shell_is_wrong_usage(twinbit):
    assert "bash, zsh, fish" in twinbit("completion", "csh", status=2).stderr


def test_the_man_page_has_every_command_with_its_options_and_example(twinbit, need):
    need(shutil.which("man"), "man is not installed")
    shown = subprocess.run(
        ["man", "--warnings=w", "--local-file", "-"],
        input=twinbit("manual").stdout,
        env=os.environ | {"MANWIDTH": "80", "LC_ALL": "C.UTF-8"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert shown.stderr == ""
    assert "TWINBIT_DEVICE" in shown.stdout
    sections = [" ".join(text.split()) for text in shown.stdout.split("\n   twinbit ")[1:]]
    for words, text in commands_under(twinbit):
        if "\nCommands:\n" in text:
            continue
        (section,) = (found for found in sections if found.startswith(" ".join(words) + " "))
        assert options_in(text) - {"--help", "--version"} <= set(section.split())
        assert text.strip().splitlines()[-1].strip() in section
