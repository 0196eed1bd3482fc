"""The argument `device`, and the list and proof of devices."""

import pickle

import numpy as np
import pytest

import twinbit


def choice_of(image, device=None, **options):
    choices = []
    where = twinbit.Placement(device, explain=choices.append, **options)
    assert np.array_equal(
        twinbit.blur(image, 2, device=where), twinbit.blur(image, 2, device="cpu")
    )
    (choice,) = choices
    return choice


def test_every_usable_device_gives_the_same_bits(photo):
    usable = [device.name for device in twinbit.devices() if device.problem is None]
    names = [*usable, *(f"cpu:{target}" for target in twinbit.simd_targets()), "cpu+reference"]
    assert len({twinbit.hash(twinbit.resize(photo, (20, 9), device=name)) for name in names}) == 1
    assert {name.partition(":")[0] for name in usable} <= set(twinbit.built_backends())


def test_the_variable_is_the_default(photo, monkeypatch):
    assert choice_of(photo).shares == {"cpu": 1}
    monkeypatch.setenv("TWINBIT_DEVICE", "reference")
    assert choice_of(photo).shares == {"reference": 1}
    monkeypatch.setenv("TWINBIT_DEVICE", "abacus")
    with pytest.raises(ValueError, match="abacus"):
        twinbit.gray(photo)


def test_a_split_follows_its_shares(rng):
    image = rng.integers(0, 256, (400, 100), np.uint8)
    shares = choice_of(image, "cpu+reference", shares=[3, 1]).shares
    assert shares == pytest.approx({"cpu": 0.75, "reference": 0.25}, abs=0.05)


def test_the_fastest_of_a_list(photo):
    choice = choice_of(photo, ["reference", "cpu"], threads=1)
    assert choice.operation == "blur" and len(choice.shares) == 1
    assert {estimate.devices for estimate in choice.estimates} == {"reference", "cpu"}


def test_a_placement_pickles():
    where = twinbit.Placement(["cpu", "reference"], threads=np.int64(2), memory_limit=2**33)
    assert pickle.loads(pickle.dumps(where)) == where


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: "abacus", ValueError, "no device"),
        (lambda: "cuda:99", twinbit.DeviceError, "cuda"),
        (lambda: "vulkan:99", OSError, "vulkan"),
        (lambda: 0, TypeError, "not int"),
        (lambda: twinbit.Placement(threads=-1), ValueError, "threads"),
        (lambda: twinbit.Placement(threads=1.5), TypeError, "integer"),
        (lambda: twinbit.Placement("cpu+reference", shares=[1]), ValueError, "shares"),
        (lambda: twinbit.Placement([]), ValueError, "at least one"),
        (lambda: twinbit.Placement(progress=3), TypeError, "callable"),
    ],
)
def test_a_bad_device(photo, make, error, words):
    with pytest.raises(error, match=words):
        twinbit.gray(photo, device=make())


@pytest.mark.parametrize("side", [4, 400])
def test_an_error_in_a_callback_is_raised(side):
    image = np.zeros((side, side), np.uint8)
    with pytest.raises(ZeroDivisionError):
        twinbit.blur(image, 1, device=twinbit.Placement("cpu", explain=lambda choice: 1 / 0))
    assert not twinbit.blur(image, 1).any()


def test_a_callback_may_call_the_library(rng):
    image, seen = rng.integers(0, 256, (400, 100), np.uint8), []
    where = twinbit.Placement("cpu", explain=lambda choice: seen.append(twinbit.blur(image, 3)))
    assert np.array_equal(twinbit.blur(image, 3, device=where), *seen)


def test_verify():
    (verdict,) = twinbit.verify("cpu", only="gray", cases=3, pinned=False)
    assert (verdict.device, verdict.operation, verdict.failures) == ("cpu", "gray", [])
    (more,) = twinbit.verify(["cpu"], only="gray", cases=5, pinned=False)
    assert more.cases == verdict.cases + 2
    with pytest.raises(ValueError, match="sharpen"):
        twinbit.verify("cpu", only="sharpen")
