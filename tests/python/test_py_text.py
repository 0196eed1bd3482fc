import pickle
from pathlib import Path

import numpy as np
import pytest

import twinbit


@pytest.fixture(scope="module")
def font():
    return twinbit.Font("DejaVu Sans")


def test_text_is_the_same_on_each_device_and_after_pickling(font):
    pixels = font.draw("Hello, 세계", 24.5, device="reference")
    assert pixels.dtype == np.uint8 and pixels.max() == 255
    assert np.array_equal(pickle.loads(pickle.dumps(font)).draw("Hello, 세계", 24.5), pixels)


def test_an_atlas_holds_what_is_drawn_alone(font):
    atlas = font.atlas(["A", "B", "A"], 40, width=64, padding=3)
    assert list(atlas.glyphs) == ["A", "B"] and atlas.pixels.shape[1] == 64
    assert atlas.fonts == (font.name,)
    x, y, width, height, *_ = atlas.glyphs["B"]
    assert atlas.pixels[y : y + height, x : x + width].sum() == font.draw("B", 40).sum()
    # DejaVu Sans rises 1901 of 2048 units.
    assert atlas.ascent == pytest.approx(40 * 1901 / 2048, abs=1 / 64)


def test_missing_characters_warn(font):
    with pytest.warns(RuntimeWarning, match=r"'세' \(U\+C138\)"):
        assert list(font.atlas("a세", fall_back=False).glyphs) == ["a"]
    with pytest.warns(RuntimeWarning, match="U.C138"):
        font.draw("세", fall_back=False)


def test_errors_are_pythons_own(font, tmp_path):
    with pytest.raises(ValueError, match="no installed font"):
        twinbit.Font("Nonesuch Sans")
    with pytest.raises(FileNotFoundError):
        twinbit.Font(Path("absent"))
    (tmp_path / "cut.ttf").write_bytes(Path(font.name.file).read_bytes()[:5000])
    with pytest.raises(twinbit.FormatError, match="truncated"):
        twinbit.Font(tmp_path / "cut.ttf")
    with pytest.raises(ValueError, match="from 1 to 4096"):
        font.draw("a", 0)
    with pytest.raises(TypeError, match="must be a str"):
        font.draw(b"a")
