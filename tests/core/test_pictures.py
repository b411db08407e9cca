from xml.etree import ElementTree

from gameengines import bots, play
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
