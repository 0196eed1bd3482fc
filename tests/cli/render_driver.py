"""A small scene with something of every kind, and the command with a Vulkan driver to draw it."""

import os

from driver import NO_VULKAN_DRIVER, Twinbit

SCENE = """
[[spectrum]]
significant_height = 0.8
peak_period = 4
components = 24

[[ship]]
name = "barge"
size = [12, 3, 5]
draft = 1
position = [-14, 0]
speed = 3

[[parts]]
model = "box"
scale = 6
position = [12, 1, 0]

[[crowd]]
model = "figure"
count = 6
area = [-3, 6, 3, 10]
elevation = 1

[camera]
position = [0, 24, 32]
target = [0, 0, 0]
time = 1
"""


def drawing_command(binary, folder):
    """In a folder that holds scene.toml. Other tests hide the driver, as it is slow."""
    twinbit = Twinbit(binary, folder)
    for name in NO_VULKAN_DRIVER:
        twinbit.environment.pop(name, None)
    twinbit.environment |= {
        name: os.environ[name] for name in NO_VULKAN_DRIVER if name in os.environ
    }
    (folder / "scene.toml").write_text(SCENE)
    return twinbit
