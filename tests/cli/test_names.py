"""What a user has called a thing stays text, wherever it is written."""

import csv
import json
from xml.etree import ElementTree

import pytest

NAMES = ['=HYPERLINK("x"),y', "</text><script>&amp;", "$(touch a); `touch a`", "Zoë {0} %s\\"]


@pytest.mark.parametrize("name", NAMES)
def test_a_ships_name_in_csv_json_and_svg(twinbit, tmp_path, name):
    folder = tmp_path / "mes scènes"
    folder.mkdir()
    scene = folder / "-$(touch a) {}.toml"
    scene.write_text(f"[[ship]]\nname = {json.dumps(name)}\nsize = [20, 4, 8]", encoding="utf-8")
    twinbit("ocean", "float", scene, "out.csv", "--duration", 0.1, "--plot", "out.svg")

    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as table:
        written = {row["ship"] for row in csv.DictReader(table)}
    assert written == {"'" + name if name[0] == "=" else name}
    picture = ElementTree.parse(tmp_path / "out.svg")
    assert name in [element.text for element in picture.iterfind(".//{*}text")]
    assert twinbit.report("ocean", "info", scene)["ships"][0]["name"] == name
    assert not (tmp_path / "a").exists()


def test_a_name_cannot_steer_the_terminal(twinbit, tmp_path):
    (tmp_path / "a.toml").write_text('[[ship]]\nname = "a\\u001b[2Jb"\nsize = [20, 4, 8]')
    assert r"a\x1b[2Jb" in twinbit("ocean", "info", "a.toml").stdout
