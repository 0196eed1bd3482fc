"""twinbit text. tests/text compares single glyphs with FreeType's."""

import json
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

SANS = ("--font", "DejaVu Sans")


def drawn(twinbit, text, *options):
    report = twinbit.report("text", text, "out.npy", *options)
    return np.load(twinbit.folder / "out.npy"), report


@pytest.fixture
def sans_file(twinbit):
    return Path(drawn(twinbit, "a", *SANS)[1]["fonts"][0]["file"])


@pytest.mark.parametrize(
    "text",
    [
        "AVATAR office",
        "שלום עולם",
        "مرحبا بالعالم",
        "abc (אבג 123) def",
        "אבג (abc), x\u0323\u0302",
    ],
)
def test_text_is_ordered_and_shaped_as_pillow_does(on_device, sans_file, need, text):
    need(features.check("raqm"), "Pillow has no Raqm")
    ours, report = drawn(on_device, text, "--font", sans_file, "--size", 40)
    # Pillow hints, and puts glyphs on whole pixels, so it draws larger.
    scale = 16
    font = ImageFont.truetype(sans_file, 40 * scale, layout_engine=ImageFont.Layout.RAQM)
    large = Image.new("L", (ours.shape[1] * scale, ours.shape[0] * scale))
    origin = report["origin_x"] * scale, report["origin_y"] * scale
    ImageDraw.Draw(large).text(origin, text, 255, font, anchor="ls")
    assert np.abs(ours - np.asarray(large.reduce(scale), float)).sum() < 0.05 * ours.sum()


def test_a_picture_holds_the_coverage(on_device):
    coverage, report = drawn(on_device, "Hello, 세계")
    assert "out.png: " in on_device("text", "Hello, 세계", "out.png").stdout
    assert np.array_equal(Image.open(on_device.folder / "out.png"), coverage)
    assert coverage.shape == (report["height"], report["width"])


def test_another_font_supplies_what_one_lacks(twinbit):
    _, report = drawn(twinbit, "Hello, 세계", *SANS)
    assert (len(report["fonts"]), report["missing"], report["warnings"]) == (2, [], [])
    said = twinbit("text", "세계, 세계", "out.png", *SANS, "--no-fall-back").stderr
    assert "no glyph for '계' (U+ACC4), '세' (U+C138) in DejaVu Sans" in said


def test_a_character_that_no_font_has_is_named_and_boxed(twinbit):
    coverage, report = drawn(twinbit, "\U000efffd", *SANS)
    assert report["missing"] == [0xEFFFD] and "U+EFFFD" in report["warnings"][0]
    assert coverage.any()


def test_decomposed_text_and_unseen_characters_draw_the_same(twinbit):
    font = ("--font", "NanumGothic")
    composed = drawn(twinbit, "한글", *font)[0]
    for text in unicodedata.normalize("NFD", "한글"), "\u200e한글\ufe0f\r\n":
        coverage, report = drawn(twinbit, text, *font)
        assert np.array_equal(coverage, composed) and not report["missing"]


def test_lines_keep_to_their_own_side(twinbit):
    coverage, report = drawn(twinbit, "a long first line\r\nא\nb", *SANS)
    step, half = round(report["line_height"]), report["width"] // 2
    second, third = (coverage[report["origin_y"] + line * step - 5] for line in (1, 2))
    assert second[half:].any() and not second[:half].any()
    assert third[:half].any() and not third[half:].any()


def test_ink_past_the_margins_is_kept(twinbit):
    coverage, report = drawn(twinbit, "j", *SANS, "--size", 200)
    assert report["origin_x"] > 0
    assert coverage.sum() == pytest.approx(
        drawn(twinbit, " j ", *SANS, "--size", 200)[0].sum(), 1e-3
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_atlas_has_each_glyph_where_its_metrics_say(on_device, encoding):
    (on_device.folder / "chars.txt").write_bytes("gA g\r\n세\t\U000efffd".encode(encoding))
    on_device("text", "--atlas", "atlas.png", "--chars", "chars.txt", *SANS, "--width", 40)
    pixels = np.asarray(Image.open(on_device.folder / "atlas.png"))
    metrics = json.loads((on_device.folder / "atlas.json").read_text())
    assert (metrics["image"], metrics["missing"]) == ("atlas.png", [0xEFFFD])
    assert pixels.shape == (metrics["height"], 40)
    assert [(chr(glyph["codepoint"]), glyph["font"]) for glyph in metrics["glyphs"]] == [
        (" ", 0),
        ("A", 0),
        ("g", 0),
        ("세", 1),
    ]
    # DejaVu Sans's space is 651 of 2048 units.
    assert metrics["glyphs"][0]["advance"] == pytest.approx(32 * 651 / 2048, abs=1 / 64)
    for glyph in metrics["glyphs"][1:]:
        alone, report = drawn(on_device, chr(glyph["codepoint"]), *SANS)
        placed = np.zeros_like(alone)
        x, y = report["origin_x"] + glyph["left"], report["origin_y"] + glyph["top"]
        box = pixels[glyph["y"] :, glyph["x"] :][: glyph["height"], : glyph["width"]]
        placed[y : y + glyph["height"], x : x + glyph["width"]] = box
        assert np.array_equal(placed, alone)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("dejavu sans", "DejaVu Sans"),
        ("DejaVu Sans Bold", "DejaVu Sans Bold"),
        ("DejaVuSans-Bold", "DejaVu Sans Bold"),
        ("DejaVu Serif:bold", "DejaVu Serif Bold"),
    ],
)
def test_fonts_are_found_by_any_of_their_names(twinbit, name, found):
    assert drawn(twinbit, "a", "--font", name)[1]["fonts"][0]["name"] == found


def test_fonts_that_cannot_serve_are_named_with_the_cause(twinbit, sans_file):
    whole = sans_file.read_bytes()
    for name, content, cause in [
        ("cut.ttf", whole[: len(whole) * 99 // 100], "truncated"),
        ("empty.ttf", b"", "not a font"),
        ("page.otf", b"<html>Not found</html>\n" * 20, "not a font"),
        ("absent.ttf", None, "No such file"),
        ("Nonesuch Sans", None, "no installed font"),
    ]:
        if content is not None:
            (twinbit.folder / name).write_bytes(content)
        said = twinbit("text", "a", "out.png", "--font", name, status=1).stderr
        assert name in said and cause in said
    assert (
        "no face 2"
        in twinbit("text", "a", "out.png", "--font", sans_file, "--face", 2, status=1).stderr
    )
    assert not (twinbit.folder / "out.png").exists()


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["a"], 2, "give either TEXT and OUT"),
        (["", "out.png"], 2, "the text is empty"),
        (["a", "out.txt"], 2, ".png"),
        (["a", "out.png", "--size", 5000], 2, "from 1 to 4096"),
        (["a", "out.png", "--padding", 2], 2, "need --atlas"),
        (["a", "out.png", *SANS, "--face", 0], 2, "--face needs a font's file"),
        (["--atlas", "/dev/stdout", "--chars", "latin1.txt"], 2, "--atlas needs a file"),
        (["--atlas", "out.png"], 2, "--atlas needs --chars"),
        (["--atlas", "chars.png", "--chars", "chars.json"], 2, "written over"),
        (["--atlas", "out.png", "--chars", "chars.json"], 1, "it has no characters"),
        (["--atlas", "out.png", "--chars", "latin1.txt"], 1, "latin1.txt: the text is not UTF-8"),
        (["W" * 20, "out.png", "--size", 4096], 1, "pixels wide"),
    ],
)
def test_mistakes_are_named_and_write_nothing(twinbit, arguments, status, words):
    (twinbit.folder / "chars.json").write_text("\n")
    (twinbit.folder / "latin1.txt").write_bytes(b"caf\xe9")
    assert words in twinbit("text", *arguments, status=status).stderr
    assert sorted(path.name for path in twinbit.folder.iterdir()) == ["chars.json", "latin1.txt"]


def test_a_piped_picture_has_no_report_in_it(twinbit):
    twinbit("text", "a", "a.png")
    piped = twinbit("text", "a", "/dev/stdout", encoding=None)
    assert piped.stdout == (twinbit.folder / "a.png").read_bytes()
    assert piped.stderr.startswith(b"/dev/stdout: ")


def test_an_atlas_replaces_its_own_metrics_and_no_other_file(twinbit):
    (twinbit.folder / "chars.txt").write_text("ab")
    for _ in range(2):
        twinbit("text", "--atlas", "own.png", "--chars", "chars.txt")
    (twinbit.folder / "scene.json").write_text('{"ships": 3}')
    said = twinbit("text", "--atlas", "scene.png", "--chars", "chars.txt", status=2).stderr
    assert "scene.json holds no atlas's metrics" in said
    assert (twinbit.folder / "scene.json").read_text() == '{"ships": 3}'


def test_a_font_with_a_hole_is_warned_of(twinbit, sans_file):
    content = bytearray(sans_file.read_bytes())
    content[200_000:260_000] = bytes(60_000)
    (twinbit.folder / "hole.ttf").write_bytes(content)
    (warning,) = drawn(twinbit, "a", "--font", "hole.ttf")[1]["warnings"]
    assert warning == "hole.ttf: the font may be damaged: its table 'glyf' fails its checksum"


def test_accents_that_a_font_has_only_on_their_letters_stay_there(twinbit):
    composed, decomposed = (
        drawn(twinbit, unicodedata.normalize(form, "École naïve"), "--font", "NanumGothic")[0]
        for form in ("NFC", "NFD")
    )
    assert np.array_equal(composed, decomposed)


def test_the_fall_back_is_as_bold_however_the_font_is_named(twinbit):
    first = drawn(twinbit, "a세", "--font", "DejaVu Sans:bold")[1]["fonts"]
    assert first[1]["name"].endswith("Bold")
    for name in "DejaVu Sans Bold", first[0]["file"]:
        assert drawn(twinbit, "a세", "--font", name)[1]["fonts"] == first


def test_a_warning_says_when_fall_back_is_off(twinbit):
    (warning,) = drawn(twinbit, "세", *SANS, "--no-fall-back")[1]["warnings"]
    assert warning.endswith("in DejaVu Sans, and fall-back is off")
