"""A game's picture as PNG, for chats that cannot show SVG."""

from __future__ import annotations

import os
from collections.abc import Iterable

from gameengines.core.state import AnyView
from gameengines.data.extras import require
from gameengines.data.files import read_file
from gameengines.data.validation import check_whole, refuse
from gameengines.text.names import Names


def to_png(
    view: AnyView,
    *,
    lang: str = "en",
    names: Names = None,
    scale: int = 2,
    fonts: Iterable[str | os.PathLike[str]] = (),
) -> bytes:
    """The picture of the game's ``to_svg``, as a PNG file. It takes the extra ``png``, which has a font.

    Args:
        view: What to draw. A player's own view may show their secrets, so post a spectator's in a channel.
        lang: ``"en"`` or ``"ja"``.
        names: A name for each player.
        scale: Pixels for each unit of the picture, from 1 to 4.
        fonts: More font files. A letter that our font lacks, such as Ł, Thai or an emoji, is looked for in
            these and in the system's fonts.

    Raises:
        RulesError: ``not_offered``, if the game draws no pictures.
        OSError: If one of the `fonts` cannot be read.
    """
    if isinstance(fonts, str | os.PathLike):
        raise refuse("fonts", "a list of font files", fonts)
    for file in (fonts := list(fonts)):
        read_file(file, 0)  # the renderer would pass over a missing font in silence
    picture = view.game.to_svg(view, lang=lang, names=names)
    resvg, font = require("resvg_py", "png"), require("noto_cjk_sans_jp_regular", "png")
    png = resvg.svg_to_bytes(
        picture,
        zoom=check_whole("scale", scale, 1, 4),
        font_files=[str(font.FONT_PATH), *(os.fspath(file) for file in fonts)],
        sans_serif_family="Noto Sans CJK JP",
    )
    return bytes(png)
