"""twinbit.dask on a scheduler and workers that are processes of their own, on loopback."""

import os
import subprocess
import sys
import time
from pathlib import Path

import dask.array as da
import distributed
import numpy as np
import psutil
import pytest
import zarr
from dask_cases import noise

import twinbit
import twinbit.dask
from twinbit.ocean import Ship, Spectrum

PATIENCE = 240  # Seconds. It is only ever spent on a failure.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# There is no nanny, so that a worker's process id is known and it stays dead. A nanny would tell
# malloc to give memory back.
SETTINGS = {"MALLOC_TRIM_THRESHOLD_": "65536", "DASK_TEMPORARY_DIRECTORY": "scratch"}
MIB = 2**20


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = {}

    def start(self, name, command, *options, device="cpu"):
        shared = ["--scheduler-file", self.folder / "scheduler.json", *LOOPBACK]
        self.processes[name] = subprocess.Popen(
            [sys.executable, "-m", "dask", command, *shared, *options],
            cwd=self.folder,
            env={**os.environ, **SETTINGS, "TWINBIT_DEVICE": device},
        )
        return self.processes[name]

    def start_worker(self, name, *options, device="cpu"):
        usual = ["--name", name, "--nthreads", "1", "--no-nanny"]
        return self.start(name, "worker", *usual, *options, device=device)

    def connect(self):
        wait_until((self.folder / "scheduler.json").exists)
        client = distributed.Client(scheduler_file=self.folder / "scheduler.json", timeout=PATIENCE)
        client.wait_for_workers(len(self.processes) - 1, PATIENCE)
        for process in self.processes.values():
            sockets = psutil.Process(process.pid).net_connections()
            assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        return client


@pytest.fixture
def cluster(tmp_path):
    started = Cluster(tmp_path)
    started.start("scheduler", "scheduler", "--port", "0")
    yield started
    for process in started.processes.values():
        process.kill()
        process.wait()


@pytest.fixture
def vulkan():
    status = next(each for each in twinbit.devices() if each.name.startswith("vulkan"))
    if status.problem:
        is_expected = os.environ.get("CI") and "vulkan" in twinbit.built_backends()
        (pytest.fail if is_expected else pytest.skip)(status.problem)
    return status.name


def test_a_mixed_cluster_that_loses_a_worker_gives_one_machines_hashes(
    vulkan, cluster, rng, tmp_path
):
    cluster.start_worker("cpu")
    cluster.start_worker("vulkan", device=vulkan)
    doomed = cluster.start_worker("doomed")

    def note(choice):
        name = distributed.get_worker().name
        with open(tmp_path / f"{name}.log", "a+") as log:
            print(choice.operation, *choice.shares, file=log, flush=True)
            log.seek(0)
            count = len(log.readlines())
        # So it dies within a task, with the only copy of some results, however loaded we are.
        if name == "doomed" and count == 4:
            (tmp_path / "stalled").touch()
            time.sleep(PATIENCE)

    def noted(name):
        return {tuple(line.split()) for line in (tmp_path / f"{name}.log").read_text().splitlines()}

    ship = Ship(size=(20, 4, 8), draft=1.3, speed=3)
    ocean = twinbit.Ocean(spectra=Spectrum(sea_state=4), ships=ship)
    figure = twinbit.Model.figure()

    def work(module, photo, volume, a, b, points, times, **where):
        probe = getattr(module, "probe", twinbit.Ocean.probe)
        pose = getattr(module, "pose", twinbit.Model.pose)
        blurred = module.blur(photo, sigma=1.5, **where)
        return [
            module.gray(module.resize(blurred, (301, 200), "lanczos", **where), **where),
            module.blur(volume, 2, layout="dhw", **where),
            module.matmul(a, b, **where),
            probe(ocean, points, 0.5, **where),
            pose(figure, "run", times, **where),
        ]

    arrays = [
        noise(rng, (400, 500, 4), "uint8"),
        noise(rng, (24, 60, 70), "int16"),
        noise(rng, (120, 300), "float32"),
        noise(rng, (300, 90), "float32"),
        rng.uniform(-30, 30, (600, 2)),
        rng.uniform(0, 3, 60),
    ]
    chunks = [(70, 110, 3), (9, 25, 70), (25, 70), (45, 30), 100, 10]
    expected = list(map(twinbit.hash, work(twinbit, *arrays, device="cpu")))
    where = twinbit.Placement(explain=note)
    lazy = work(twinbit.dask, *map(da.from_array, arrays, chunks), device=where)

    with cluster.connect() as client:
        futures = client.compute(lazy)
        wait_until((tmp_path / "stalled").exists)
        assert not all(future.done() for future in futures)
        doomed.kill()
        assert [twinbit.hash(future.result(PATIENCE)) for future in futures] == expected
        assert len(client.nthreads()) == 2
        assert {device for _, device in noted("cpu")} == {"cpu"}
        assert {device for _, device in noted("vulkan")} == {vulkan}

        # The scheduler chose who did what. This time Vulkan does it all.
        del futures
        wait_until(lambda: not client.who_has())
        (tmp_path / "vulkan.log").unlink()
        futures = client.compute(lazy, workers=["vulkan"])
        assert [twinbit.hash(future.result(PATIENCE)) for future in futures] == expected
        operations = [
            "gray",
            "blur",
            "resize",
            "matmul",
            "probe_surface",
            "add_rings_to_probes",
            "pose",
        ]
        assert noted("vulkan") == {(name, vulkan) for name in operations}


def peak_bytes(process):
    lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 for line in lines if line.startswith("VmHWM"))


def test_a_worker_needs_a_few_chunks_for_a_store_ten_times_its_limit(cluster, rng, tmp_path):
    limit, chunk, shape = 256 * MIB, (2048, 4096), (32768, 81920)
    chunk_bytes = chunk[0] * chunk[1]
    assert shape[0] * shape[1] == 10 * limit
    worker = cluster.start_worker("small", "--memory-limit", str(limit))

    # Flat but for patches where four chunks meet, so that the test is light on the disk.
    source = zarr.create_array(
        tmp_path / "in", shape=shape, chunks=(1024, 2048), dtype="uint8", fill_value=99
    )
    corners = [(step * chunk[0], step * chunk[1]) for step in range(1, 16, 2)]
    for y, x in corners:
        source[y - 50 : y + 50, x - 50 : x + 50] = noise(rng, (100, 100), "uint8")
    blurred = twinbit.dask.blur(da.from_zarr(source, chunks=chunk), 3)

    # Zarr's search for chunks that it can leave out would take most of the time.
    with cluster.connect() as client, zarr.config.set({"array.write_empty_chunks": True}):

        def write(array, name):
            client.compute(array.to_zarr(tmp_path / name, compute=False)).result(PATIENCE)

        write(twinbit.dask.blur(da.ones((8, 8), dtype="uint8"), 3), "warm")  # For imports.
        idle = peak_bytes(worker)
        write(blurred, "out")
        peak = peak_bytes(worker)

    print(f"peak {peak / MIB:.0f} MiB, of which {(peak - idle) / chunk_bytes:.1f} chunks are work")
    assert peak < limit
    assert peak - idle < 10 * chunk_bytes
    result = zarr.open_array(tmp_path / "out", mode="r")
    assert result.nchunks_initialized == blurred.npartitions == 320
    for y, x in corners:
        around = np.s_[y - 60 : y + 60, x - 60 : x + 60]
        assert np.array_equal(result[around], twinbit.blur(source[around], 3))
