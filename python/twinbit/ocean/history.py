"""The water of an ocean with ships, which move only forwards, at times in any order."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from twinbit import _native

# Between these, Python looks for Ctrl-C.
_STEPS_IN_STAGE = 16
_MOST_CHECKPOINTS = 64


def advance(simulation: _native.Simulation, time: float, step: float) -> None:
    """In stages, where there are ships to move."""
    while simulation.ship_count() and simulation.time() + 2 * _STEPS_IN_STAGE * step < time <= 1e8:
        simulation.advance_to(simulation.time() + _STEPS_IN_STAGE * step)
    simulation.advance_to(time)


class History:
    """Keeps the last simulations that it used, and checkpoints to take one back.

    It has no lock, so threads do not wait for each other and a fork finds none held: a thread
    takes a simulation out of the list, and the checkpoints are replaced whole.
    """

    def __init__(self, start: Callable[[], _native.Simulation], step: float) -> None:
        self._start = start
        self._step = step
        self._idle: list[_native.Simulation] = []
        self._checkpoints: dict[float, bytes] = {}
        self._gap = 128 * step

    @contextmanager
    def borrow(self) -> Iterator[_native.Simulation]:
        """A simulation at some time. One that an error cut short is not used again."""
        try:
            simulation = self._idle.pop()
        except IndexError:
            simulation = self._start()
            self._checkpoints = {0.0: simulation.save()} | self._checkpoints
        yield simulation
        self._idle.append(simulation)

    def sea_at(self, time: float) -> _native.Sea:
        with self.borrow() as simulation:
            self._seek(simulation, time)
            return simulation.sea()

    def stretches(self, times: NDArray[np.float64]) -> Iterator[tuple[_native.Sea, int, int]]:
        """For rising times from 0 on, each sea with the range of the times that it holds for."""
        with self.borrow() as simulation:
            begin = 0
            while begin < len(times):
                self._seek(simulation, float(times[begin]))
                # A time at the very end of a step may count as the next one's, so it is asked anew.
                end = int(np.searchsorted(times, simulation.time() + 0.999 * self._step))
                end = max(end, int(np.searchsorted(times, times[begin], "right")))
                yield simulation.sea(), begin, end
                begin = end

    def _seek(self, simulation: _native.Simulation, time: float) -> None:
        if not time <= 1e8:
            raise ValueError(f"ships are simulated up to 1e8 s at the most, not {time}")
        checkpoints = self._checkpoints
        nearest = max((at for at in checkpoints if at <= time), default=0.0)
        if not nearest <= simulation.time() <= time:
            simulation.restore(checkpoints[nearest])
        while (due := max(self._checkpoints) + self._gap) <= time:
            advance(simulation, max(due, simulation.time()), self._step)
            self._keep(simulation)
        advance(simulation, time, self._step)

    def _keep(self, simulation: _native.Simulation) -> None:
        kept = self._checkpoints | {simulation.time(): simulation.save()}
        if len(kept) > _MOST_CHECKPOINTS:
            kept = {at: kept[at] for at in sorted(kept)[::2]}
            self._gap *= 2
        self._checkpoints = kept
