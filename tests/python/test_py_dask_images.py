"""twinbit.dask's image operations give the plain functions' bytes, whatever the chunks."""

import os
import pickle
import typing

import dask
import dask.array as da
import numpy as np
import pytest
import zarr
from dask_cases import assert_same, chunked, noise

import twinbit
import twinbit.dask

SEEDS = range(60)
FILTERS = ["nearest", "box", "bilinear", "hamming", "bicubic", "lanczos", "bspline", "mitchell"]


def pick(rng, values):
    return values[rng.integers(len(values))]


def any_image(rng):
    """An array, its layout, and the number of axes that have a size or a radius."""
    axes = pick(rng, ["hw", "hwc", "hwc", "chw", "nhwc", "nchw", "dhw", "dhw"])
    most = {"n": 3, "d": 12, "h": 40, "w": 50, "c": 4}
    shape = [int(rng.integers(1, most[axis] + 1)) for axis in axes]
    image = noise(rng, shape, pick(rng, ["uint8", "uint16", "int16", "float32"]))
    return image, None if axes in ("hw", "hwc", "nhwc") else axes, 3 if axes == "dhw" else 2


def check(rng, name, image, **options):
    expected = getattr(twinbit, name)(image, **options)
    assert_same(getattr(twinbit.dask, name)(chunked(rng, image), **options), expected)


def stored(path, array, chunks, **options):
    return zarr.create_array(path, data=array, chunks=chunks, **options)


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_gray_with_any_chunks(seed):
    rng = np.random.default_rng(seed)
    image, layout, _ = any_image(rng)
    check(rng, "gray", image, weights=pick(rng, ["bt601", "bt709", "textbook"]), layout=layout)


@pytest.mark.parametrize("seed", SEEDS)
def test_blur_with_any_chunks(seed):
    rng = np.random.default_rng(seed)
    image, layout, axes = any_image(rng)
    reach = rng.integers(0, pick(rng, [4, 4, 12, 60]), axes)
    options = {"sigma": reach / 3} if rng.random() < 0.5 else {"radius": reach}
    if "radius" in options and image.dtype != np.float32:
        options["rounding"] = pick(rng, ["nearest", "down"])
    border, alpha = pick(rng, ["valid", "zero", "replicate"]), pick(rng, ["straight", "none"])
    check(rng, "blur", image, border=border, alpha=alpha, layout=layout, **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_resize_with_any_chunks(seed):
    rng = np.random.default_rng(seed)
    image, layout, axes = any_image(rng)
    size = rng.integers(1, [60, 60, 15][:axes])
    ways = [{"size": size}, {"size": size, "crop": rng.integers(1, size + 1)}, {"fit": size}]
    ways.append({"scale": rng.uniform(0.1, 2)})
    options = {"filter": pick(rng, FILTERS), "alpha": pick(rng, ["straight", "none"])}
    check(rng, "resize", image, layout=layout, **options, **pick(rng, ways))


def test_every_sample_may_be_a_chunk(rng):
    image = noise(rng, (7, 9, 4), "uint8")
    lazy = da.from_array(image, chunks=1)
    assert_same(twinbit.dask.gray(lazy), twinbit.gray(image))
    assert_same(twinbit.dask.blur(lazy, 3), twinbit.blur(image, 3))
    assert_same(twinbit.dask.resize(lazy, (11, 4)), twinbit.resize(image, (11, 4)))


def test_other_byte_order_and_an_empty_batch(rng):
    swapped = noise(rng, (20, 30), "int16").astype(">i2")
    assert_same(twinbit.dask.blur(da.from_array(swapped, 8), 2), twinbit.blur(swapped, 2))
    assert_same(twinbit.dask.blur(da.from_array(swapped, -1), 2), twinbit.blur(swapped, 2))
    none = np.zeros((0, 8, 8, 3), np.uint8)
    assert_same(twinbit.dask.resize(none, (4, 2)), twinbit.resize(none, (4, 2)))


@pytest.mark.parametrize("name", ["gray", "blur", "resize", "matmul"])
def test_the_options_are_the_plain_functions(name):
    lazy = set(typing.get_type_hints(getattr(twinbit.dask, name))) - {"return"}
    signature = getattr(twinbit, name).__doc__.splitlines()[0]
    plain = {part.split(":")[0].strip() for part in signature.split("(", 1)[1].split(",")}
    assert lazy == plain - {"*", "out"}


@pytest.mark.parametrize("form", ["array", "path", "from_zarr", "sliced"])
def test_a_store_in_any_form(form, rng, tmp_path):
    image = noise(rng, (50, 70, 3), "uint16")
    store = stored(tmp_path / "in.zarr", image, (8, 12, 1), shards=(16, 24, 1))
    source = {"array": store, "path": tmp_path / "in.zarr"}.get(form, da.from_zarr(store))
    if form == "sliced":
        source, image = source[::-1], image[::-1]
    with dask.config.set({"array.chunk-size": "2KiB"}):
        blurred = twinbit.dask.blur(source, sigma=2)
        assert blurred.npartitions > 4
        assert_same(blurred, twinbit.blur(image, sigma=2))
        assert_same(twinbit.dask.gray(source), twinbit.gray(image))
        twinbit.dask.resize(source, scale=0.7).to_zarr(tmp_path / "out.zarr")
    assert np.array_equal(zarr.open(tmp_path / "out.zarr")[:], twinbit.resize(image, scale=0.7))


def test_a_missing_store_is_not_made(tmp_path):
    with pytest.raises(FileNotFoundError):
        twinbit.dask.gray(tmp_path / "absent.zarr")
    assert not list(tmp_path.iterdir())


def test_a_terabyte_store_has_a_small_graph_and_any_part_of_it_can_be_computed(rng, tmp_path):
    side = 2**20
    store = zarr.create_array(tmp_path, shape=(side, side), chunks=(1024, 1024), dtype="uint8")
    corner = store[-100:, -100:] = noise(rng, (100, 100), "uint8")
    lazy = twinbit.dask.blur(da.from_zarr(store), sigma=2)
    assert lazy.npartitions == 2**20
    assert len(pickle.dumps(lazy)) < 2**20
    assert_same(lazy[-50:, -50:], twinbit.blur(corner, sigma=2)[-50:, -50:])


def test_tasks_are_few_and_halos_are_cut_out_before_they_are_sent():
    image = da.zeros((1000, 1000), chunks=100, dtype="uint8")
    assert len(twinbit.dask.gray(image).dask) == 2 * 100
    assert len(twinbit.dask.blur(image, 5).dask) == 100 + 28**2
    tiny = twinbit.dask.blur(image[:60, :60].rechunk(2), 10)
    assert tiny.chunks == ((10,) * 6,) * 2


def test_chunks_and_windows_do_not_outgrow_the_input_chunks():
    image = da.zeros((4000, 4000), chunks=1000, dtype="uint8")
    assert twinbit.dask.resize(image, scale=0.1).chunks == ((100,) * 4,) * 2
    assert twinbit.dask.resize(image, scale=3).chunks == ((1000,) * 12,) * 2


def test_names_follow_from_the_input_and_the_options_alone(run_python):
    program = """
        import dask.array as da, twinbit.dask
        image = da.ones((30, 30), chunks=10, dtype="float32")
        print(twinbit.dask.blur(image, sigma=(1, 2)).name)
        print(twinbit.dask.blur(image, sigma=(2, 1)).name)
        print(twinbit.dask.blur(image, sigma=(1, 2), border="zero").name)
        print(twinbit.dask.blur(image + 1, sigma=(1, 2)).name)
        print(twinbit.dask.resize(image, (5, 5)).name)
        print(twinbit.dask.matmul(image, image).name)
    """
    names = run_python(program).split()
    assert len(set(names)) == 6
    assert run_python(program).split() == names


def test_nothing_is_read_before_compute_and_mistakes_are_told_at_once():
    def fail():
        raise AssertionError("it was read")

    image = da.from_delayed(dask.delayed(fail)(), (20, 30, 3), np.uint8)
    assert twinbit.dask.resize(twinbit.dask.blur(image, 1), width=15).shape == (10, 15, 3)
    with pytest.raises(ValueError, match="either a radius"):
        twinbit.dask.blur(image)
    with pytest.raises(ValueError, match="cubik"):
        twinbit.dask.resize(image, (5, 5), "cubik")
    with pytest.raises(ValueError, match="1 to 4 channels"):
        twinbit.dask.gray(image, layout="chw")
    with pytest.raises(TypeError, match="not float64"):
        twinbit.dask.gray(image.astype(np.float64))
    with pytest.raises(ValueError, match="compute_chunk_sizes"):
        twinbit.dask.gray(image[image[:, 0, 0] > 0])
    with pytest.raises(TypeError, match="device is a name"):
        twinbit.dask.gray(image, device=3)


def test_a_task_takes_one_thread_unless_it_is_given_more(run_python):
    program = """
        import os, dask.array as da, twinbit.dask
        image = da.from_array(np.zeros((2000, 2000), np.uint8), chunks=1000)
        for device in None, "cpu", twinbit.Placement("cpu"), twinbit.Placement("cpu", threads=2):
            before = len(os.listdir("/proc/self/task"))
            twinbit.dask.blur(image, sigma=9, device=device).compute(scheduler="sync")
            print(len(os.listdir("/proc/self/task")) - before)
    """
    added = run_python(program).split()
    assert added == ["0", "0", "0", "1" if len(os.sched_getaffinity(0)) > 1 else "0"]


def test_twinbit_itself_needs_no_dask(run_python):
    program = """
        import sys
        print("dask" in sys.modules)
        sys.modules["dask"] = None
        try:
            import twinbit.dask
        except ImportError as error:
            print(error)
    """
    assert run_python(program) == "False\ntwinbit.dask needs Dask: pip install 'twinbit[dask]'\n"
