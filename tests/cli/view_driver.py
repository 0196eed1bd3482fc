"""A private X server with a window manager, and the viewer on it, driven by real input."""

import contextlib
import os
import queue
import re
import shlex
import subprocess
import threading
import time

import numpy as np
from driver import pixels_of
from PIL import ImageGrab

PATIENCE_SECONDS = 300
TOOLS = ("Xvfb", "openbox", "xdotool")
# By default the manager holds each click back until it has seen it, and keys can overtake that.
WITH_NO_GRABS = """\
<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/></openbox_config>
"""


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.05)
    return result


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def private_display(folder):
    """Gives its name."""
    screen = ("-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset")
    with running("Xvfb", "-displayfd", "1", *screen, stdout=subprocess.PIPE, text=True) as server:
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        environment = os.environ | {"DISPLAY": f":{number}", "XDG_CONFIG_HOME": str(folder)}
        (folder / "openbox.xml").write_text(WITH_NO_GRABS)
        manager = (
            "openbox",
            "--sm-disable",
            "--config-file",
            folder / "openbox.xml",
            "--startup",
            shlex.join(["touch", str(folder / "managed")]),
        )
        with running(*manager, env=environment, stdout=subprocess.DEVNULL):
            wait_until((folder / "managed").exists, "the window manager runs")
            yield environment["DISPLAY"]


class Viewer:
    def __init__(self, twinbit, process):
        self.twinbit = twinbit
        self.process = process
        self.window = None
        self.said = []
        self.lines = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stdout:
            print(line, end="")  # pytest shows it if the test fails.
            self.said.append(line)
            self.lines.put(line.rstrip("\n"))
        self.lines.put(None)

    def expect(self, pattern):
        """Skips to the next line that matches."""
        while (line := self.lines.get(timeout=PATIENCE_SECONDS)) is not None:
            if match := re.search(pattern, line):
                return match
            assert not line.startswith("twinbit: error"), line
        raise AssertionError(f"the viewer ended before '{pattern}':\n{''.join(self.said)}")

    def xdotool(self, *words):
        return subprocess.check_output(
            ["xdotool", *map(str, words)],
            env=self.twinbit.environment,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    def find_window(self):
        self.expect("^drawing on ")
        search = ("search", "--sync", "--onlyvisible", "--pid", self.process.pid)
        self.window = self.xdotool(*search).strip()
        self.activate()

    def activate(self):
        self.xdotool("windowactivate", "--sync", self.window)

    def press(self, *keys):
        self.xdotool("key", *keys)

    def at(self, x, y):
        return ("mousemove", "--window", self.window, x, y)

    def click(self, x, y, button=1):
        self.xdotool(*self.at(x, y), "click", button)

    def drag(self, start, end, button=1):
        self.xdotool(*self.at(*start), "mousedown", button, *self.at(*end), "mouseup", button)

    def picture(self):
        """What the viewer saves, once it has taken all input so far."""
        self.press("p")
        return pixels_of(self.twinbit.folder / self.expect("^saved (.*)")[1])

    def screen(self, width, height):
        """What the X server shows of the window."""
        # Unlike its report of a window's place, this allows for the frame rightly.
        place = self.xdotool(*self.at(0, 0), "getmouselocation")
        x, y = map(int, re.match(r"x:(\d+) y:(\d+)", place).groups())
        box = (x, y, x + width, y + height)
        return np.asarray(ImageGrab.grab(box, xdisplay=self.twinbit.environment["DISPLAY"]))

    def wait_to_show(self, picture):
        height, width, _ = picture.shape
        wait_until(lambda: np.array_equal(self.screen(width, height), picture), "the picture shows")

    def quit(self):
        self.press("Escape")
        assert self.process.wait(PATIENCE_SECONDS) == 0, "".join(self.said)


@contextlib.contextmanager
def viewing(twinbit, *options):
    with twinbit.start("view", "scene.toml", *options, stderr=subprocess.STDOUT) as process:
        try:
            viewer = Viewer(twinbit, process)
            viewer.find_window()
            yield viewer
            viewer.quit()
        finally:
            process.kill()
