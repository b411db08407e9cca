from pathlib import Path
from xml.etree import ElementTree

import pytest

from gameengines import bots, combinator, pictures, play, to_png
from tests.starts import each_game


@each_game
def test_pictures_are_well_formed_and_names_stay_text(start):
    name = '<script>"&\x00\ud800'
    for step in play(start(seed=1), [bots.uniform] * 2, seed=1).steps()[::5]:
        view = step.state.game.view(step.state, 0)
        root = ElementTree.fromstring(view.game.to_svg(view, lang="ja", names=[name, "{x}"]))
        assert not [element for element in root.iter() if "script" in element.tag]
        assert '<script>"&' in "".join(root.itertext())
        assert view._repr_svg_() == view.game.to_svg(view)


def test_a_png_looks_for_missing_letters_in_the_systems_fonts_and_in_given_ones(monkeypatch, tmp_path):
    asked, view = {}, combinator.view(combinator.new_game(seed=1), None)
    resvg = pytest.importorskip("resvg_py")
    monkeypatch.setattr(resvg, "svg_to_bytes", lambda _, **settings: asked.update(settings) or b"")
    monkeypatch.setattr(pictures, "_FONT_FOLDERS", [str(tmp_path / "system")])
    (font := tmp_path / "thai.ttf").touch()
    to_png(view, fonts=[font])
    assert (asked["font_files"][1:], asked["skip_system_fonts"]) == ([str(font)], False)

    plainest_first = ["DejaVuSans.ttf", "Loma.ttf", "Kinnari.ttf", "Arial-BoldItalic.ttf"]
    (tmp_path / "system").mkdir()
    for name in *plainest_first, "fonts.dir":
        (tmp_path / "system" / name).touch()
    to_png(view, fonts=[font])
    assert [Path(file).name for file in asked["font_files"][1:]] == ["thai.ttf", *plainest_first]
    with pytest.raises(FileNotFoundError):
        to_png(view, fonts=[tmp_path / "absent.ttf"])
