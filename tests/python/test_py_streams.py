"""The order of CUDA work. A stream is held back, so that work out of order reads stale data."""

import contextlib
import gc
import weakref

import numpy as np
import pytest

import twinbit

SIDE = 512
DELAY_CYCLES = 400_000_000  # About a fifth of a second.


class Torch:
    def __init__(self, request):
        self.torch = request.getfixturevalue("torch")

    def full(self, value):
        return self.torch.full((SIDE, SIDE), float(value), device="cuda")

    def new_stream(self):
        return self.torch.cuda.stream(self.torch.cuda.Stream())

    def delay(self):
        self.torch.cuda._sleep(DELAY_CYCLES)

    def is_idle(self):
        return self.torch.cuda.current_stream().query()


class Cupy:
    def __init__(self, request):
        self.cupy = request.getfixturevalue("cupy")
        self.spin = self.cupy.RawKernel(
            'extern "C" __global__ void spin() {'
            f"  for (long long end = clock64() + {DELAY_CYCLES}; clock64() < end;) {{}}"
            "}",
            "spin",
        )
        self.spin.compile()

    def full(self, value):
        return self.cupy.full((SIDE, SIDE), value, "float32")

    def new_stream(self):
        return self.cupy.cuda.Stream(non_blocking=True)

    def delay(self):
        self.spin((1,), (1,), ())

    def is_idle(self):
        return self.cupy.cuda.get_current_stream().done


def values(array):
    return float(array.min()), float(array.max())


def warm_up(library, device=None):
    """Loading a kernel, or growing a pool, waits for the whole card, which would hide a fault."""
    arrays = [library.full(0) for _ in range(6)]
    arrays[0] += 1
    values(twinbit.add(twinbit.matmul(arrays[0], arrays[0], device=device), arrays[1]) * 2)


@pytest.fixture(params=[Torch, Cupy])
def library(request, cuda):
    return request.param(request)


@pytest.fixture(params=["default_stream", "own_stream"])
def on_stream(request, library):
    with library.new_stream() if request.param == "own_stream" else contextlib.nullcontext():
        yield


@pytest.mark.parametrize("device", [None, "cuda", "cpu", "cpu+cuda"])
def test_work_follows_what_is_queued_and_precedes_what_comes(library, on_stream, device):
    warm_up(library, device)
    a = library.full(1)
    library.delay()
    a += 1
    product = twinbit.matmul(a, a, device=device)
    assert library.is_idle() == (device in ("cpu", "cpu+cuda")), "only a CPU needs a wait"
    a += 1
    assert values(product * 2) == (8 * SIDE, 8 * SIDE)


def test_the_delay_does_expose_work_on_another_stream(library):
    """The control for the tests here: with the wrong stream current, the stale value is read."""
    first, second = library.new_stream(), library.new_stream()
    with second:
        warm_up(library)
    with first:
        warm_up(library)
        a = library.full(1)
        values(a)
        library.delay()
        a += 1
    with second:
        assert values(twinbit.matmul(a, a)) == (SIDE, SIDE)
    with first:
        assert values(a) == (2, 2)


@pytest.mark.parametrize("device", [None, "cpu"])
def test_memory_that_the_allocator_gives_out_again(library, on_stream, device):
    warm_up(library, device)
    ones, a = library.full(1), library.full(3)
    library.delay()
    total = twinbit.add(a, a)
    del a
    junk = library.full(-1)  # In the input's memory, before the sum has been made.
    del junk
    product = twinbit.matmul(ones, ones, device=device)  # There too, before it has been filled.
    assert values(total) == (6, 6) and values(product) == (SIDE, SIDE)


def test_what_leaves_the_card_waits_for_its_stream(library, on_stream, tmp_path):
    warm_up(library)
    a = library.full(1)
    twinbit.hash(a)
    library.delay()
    a += 1
    assert twinbit.hash(a) == twinbit.hash(np.full((SIDE, SIDE), 2, np.float32))
    library.delay()
    a += 1
    twinbit.write_image(tmp_path / "a.npy", a)
    assert values(np.load(tmp_path / "a.npy")) == (3, 3)


def test_two_libraries_with_a_stream_each(request, cuda):
    torch, cupy = Torch(request), Cupy(request)
    with torch.new_stream(), cupy.new_stream():
        warm_up(torch), warm_up(cupy)
        a, b, out = torch.full(1), cupy.full(1), cupy.full(0)
        cupy.delay()
        b += 1
        assert values(twinbit.add(a, b)) == (3, 3)
        torch.delay()
        a += 1
        assert values(twinbit.add(a, b, out=out)) == (4, 4)


def test_streams_that_come_and_go_are_not_all_kept(cupy):
    streams = []
    for value in range(40):
        with cupy.cuda.Stream(non_blocking=True) as stream:
            streams.append(weakref.ref(stream))
            a = cupy.full((64, 64), value, "uint8")
            assert values(twinbit.resize(a, (9, 9))) == (value, value)
    gc.collect()
    assert sum(stream() is not None for stream in streams) <= 17
