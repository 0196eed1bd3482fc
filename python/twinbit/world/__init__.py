"""Scenes that run, with their ships, crowds and camera on one clock, and pictures of them."""

from twinbit.world.views import Camera, Hit, Shot, Sun
from twinbit.world.world import World, render

__all__ = ["Camera", "Hit", "Shot", "Sun", "World", "render"]
