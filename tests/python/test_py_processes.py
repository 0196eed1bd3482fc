"""Threads, Ctrl-C and forks. Nothing is timed: work to be cut short would outlast its timeout."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import twinbit

# 2**45 multiplications, in little memory.
ENDLESS = "a = np.broadcast_to(np.float64(1), (8192, 2**19))"


def test_other_threads_run_meanwhile():
    """A sum is seen half made, which it could not be under the GIL."""
    a, out = np.broadcast_to(np.float64(1), (512, 2**14)), np.zeros((512, 512))
    worker = threading.Thread(
        target=twinbit.matmul, args=(a, a.T), kwargs={"out": out, "device": "cpu"}
    )
    seen = set()
    worker.start()
    while worker.is_alive():
        seen.add(out.item(0))
    assert seen - {0, 2**14}


def test_many_threads_at_once(rng, device):
    images = [rng.integers(0, 256, (50 + 9 * n, 90, 3), np.uint8) for n in range(24)]

    def work(image):
        return twinbit.hash(twinbit.resize(twinbit.blur(image, 2), (31, 17), device=device))

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, images)) == [work(image) for image in images]


@pytest.mark.parametrize(
    "call",
    [
        "twinbit.matmul(a, a.T, device='cpu')",
        "twinbit.matmul(a, a.T, device=twinbit.Placement('cpu', progress=id))",
        "twinbit.verify(['cpu'] * 500, only='matmul', cases=0)",
    ],
)
def test_ctrl_c_interrupts(run_python, call):
    printed = run_python(f"""
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        {ENDLESS}
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {call}
        except KeyboardInterrupt:
            print("interrupted", twinbit.matmul([2], [3]))
    """)
    assert printed == "interrupted 6\n"


def test_progress_rises_and_can_cancel():
    heard = []

    def hear(share):
        heard.append(share)
        if len(heard) == 3:
            raise TimeoutError

    a = np.broadcast_to(np.float64(1), (4096, 2**16))
    with pytest.raises(TimeoutError):
        twinbit.matmul(a, a.T, device=twinbit.Placement("cpu", progress=hear))
    assert 0 < heard[0] < heard[1] < heard[2] < 1 and len(heard) == 3


def test_a_program_may_end_while_a_daemon_thread_works(run_python):
    printed = run_python("""
        import threading, time
        def work():
            while True:
                twinbit.blur(np.zeros((200, 200), np.uint8), 2, device="cpu")
        for _ in range(3):
            threading.Thread(target=work, daemon=True).start()
        time.sleep(0.1)
        print("done")
    """)
    assert printed == "done\n"


def test_children_forked_amid_other_threads_work(run_python):
    printed = run_python("""
        import os, signal, threading
        image = np.random.default_rng(1).integers(0, 256, (600, 800, 3), np.uint8)
        split = twinbit.Placement("cpu+cpu:" + twinbit.simd_targets()[-1], shares=[1, 1])
        def work(n):
            return [
                twinbit.hash(twinbit.resize(image, (100 + n % 50, 100), device=device))
                for device in ("auto", "cpu", split)
            ]
        expected, is_over = work(0), threading.Event()
        def keep_working():
            n = 0
            while not is_over.is_set():
                work(n := n + 1)
        threads = [threading.Thread(target=keep_working) for _ in range(2)]
        for thread in threads:
            thread.start()
        statuses = set()
        for _ in range(30):
            if (child := os.fork()) == 0:
                signal.alarm(30)
                os._exit(0 if work(0) == expected else 1)
            statuses.add(os.waitpid(child, 0)[1])
        is_over.set()
        print(statuses)
    """)
    assert printed == "{0}\n"


@pytest.mark.parametrize("backend", ["cuda", "vulkan"])
def test_a_child_leaves_its_parents_gpu_alone(run_python, backend):
    if any(d.problem for d in twinbit.devices() if d.name in (backend, f"{backend}:0")):
        pytest.skip(f"there is no {backend} device")
    printed = run_python(f"""
        import multiprocessing
        a = np.random.default_rng(1).random((200, 200), np.float32)
        def work(device):
            try:
                return twinbit.hash(twinbit.matmul(a, a, device=device)) == expected
            except twinbit.DeviceError as error:
                return "spawn" in str(error) and "refused"
        twinbit.prepare_devices()
        expected = twinbit.hash(twinbit.matmul(a, a, device="{backend}"))
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(*pool.map(work, ["auto", "auto", "cpu", "{backend}"]), work("{backend}"))
    """)
    assert printed == "True True True refused True\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("twinbit.devices()", "twinbit.World().render(size=(32, 18), grid=64)"),
        ("world.render(size=(32, 18), grid=64)", "twinbit.add([1], [2], device='vulkan')"),
        ("world.render(size=(32, 18), grid=64)", "world.render(size=(32, 18), grid=64)"),
    ],
)
def test_a_child_that_would_draw_is_refused_and_can_end(run_python, before, after):
    if any(d.problem for d in twinbit.devices() if d.name in ("vulkan", "vulkan:0")):
        pytest.skip("there is no vulkan device")
    printed = run_python(f"""
        import os, signal
        world = twinbit.World()
        {before}
        if (child := os.fork()) == 0:
            signal.alarm(60)
            try:
                {after}
            except twinbit.DeviceError as error:
                del world
                os._exit(0 if "spawn" in str(error) else 1)
            os._exit(2)
        print(os.waitpid(child, 0)[1])
    """)
    assert printed == "0\n"


def test_functions_can_be_sent_to_other_processes():
    assert pickle.loads(pickle.dumps(twinbit.resize)) is twinbit.resize
