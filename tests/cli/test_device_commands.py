"""devices, verify, bench and tour."""

import re

import numpy as np
import pytest
from driver import NO_VULKAN_DRIVER, assert_same, files_in, pixels_of
from PIL import Image


def usable_devices(twinbit):
    return [device["name"] for device in twinbit.report("devices")["devices"] if device["usable"]]


def test_devices_says_why_one_cannot_be_used(twinbit):
    devices = twinbit.report("devices")["devices"]
    assert usable_devices(twinbit)[:2] == ["reference", "cpu"]
    assert devices[2]["name"].startswith("cuda")
    assert all(device["usable"] != bool(device["problem"]) for device in devices)
    lines = twinbit("devices").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["device", *(d["name"] for d in devices)]


def test_doctor_says_what_to_install(twinbit):
    twinbit.environment |= NO_VULKAN_DRIVER
    report = twinbit.report("doctor")
    assert report["backends"][:2] == ["reference", "cpu"]
    assert report["usable"][:2] == ["reference", "cpu"]
    advice = "install" if "vulkan" in report["backends"] else "TWINBIT_VULKAN=ON"
    assert advice in report["problems"][-1]
    assert report["problems"][-1] in twinbit("doctor").stdout


def test_verify_covers_every_simd_target(twinbit):
    report = twinbit.report("verify", "--seed", 5, "--cases", 2)
    assert (report["passed"], report["seed"], report["failures"]) == (True, 5, [])
    assert all(row["cases"] >= 2 for row in report["results"])
    targets = {f"cpu:{target}" for target in twinbit.report("devices")["simd_targets"]}
    assert {row["device"] for row in report["results"]} == {*targets, *usable_devices(twinbit)[2:]}


@pytest.mark.parametrize("command", ["verify", "bench", "tour"])
def test_a_missing_device_is_an_error(twinbit, command):
    assert twinbit(command, "--device", "cpu,cuda:99", status=1).stdout == ""


def test_bench_times_every_row_on_all_but_the_reference(twinbit):
    rows = twinbit.report("bench", "--quick")["results"]
    assert {row["device"] for row in rows} == set(usable_devices(twinbit)[1:])
    kinds = {"copy", "gray", "box", "gaussian", "resize", "volume", "add"}
    assert {row["work"].split()[0] for row in rows} == kinds
    assert len({row["hash"] for row in rows}) == len({row["work"] for row in rows})
    assert rows[0]["percent_of_copy"] == pytest.approx(100)
    for row in rows:
        assert (row["ms_with_transfers"] is not None) == (row["device"] != "cpu")


def test_bench_takes_a_filter_and_a_list_of_devices(twinbit):
    text = twinbit("bench", "--quick", "--only", "gray", "--device", "reference,cpu").stdout
    rows = [line.split() for line in text.split("\n\n")[1].splitlines()[1:]]
    expected = [(work, device) for work in ("copy", "gray") for device in ("reference", "cpu")]
    assert [(row[0], row[2]) for row in rows] == expected
    assert rows[2][-1] == rows[3][-1] != rows[0][-1]


def test_tour(twinbit, tmp_path):
    report = twinbit.report("tour")
    assert report["same_bits"]
    assert {row["device"] for row in report["results"]} == set(usable_devices(twinbit))
    assert files_in(tmp_path) == sorted(report["pictures"])
    assert {"out/paths.png", "out/text.png"} <= set(report["pictures"])
    assert all(pixels_of(tmp_path / picture).std() > 20 for picture in report["pictures"])
    with Image.open(tmp_path / "out/sample.png") as sample:
        assert_same(pixels_of(tmp_path / "out/gray.png"), np.asarray(sample.convert("L")))
        small = np.asarray(sample.resize((480, 270)))
        assert_same(pixels_of(tmp_path / "out/resize_down.png"), small)
    if "out/harbour.png" not in report["pictures"]:
        assert re.search("not drawn: .*(mesa-vulkan-drivers|TWINBIT_RENDER)", report["harbour"])
