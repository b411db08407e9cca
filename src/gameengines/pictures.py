"""A game's picture as PNG, for chats that cannot show SVG."""

from __future__ import annotations

from gameengines.core.state import AnyView
from gameengines.data.extras import require
from gameengines.data.validation import check_whole
from gameengines.text.names import Names


def to_png(view: AnyView, *, lang: str = "en", names: Names = None, scale: int = 2) -> bytes:
    """The picture of the game's ``to_svg``, as a PNG file. It takes the extra ``png``, which has a font.

    Args:
        view: What to draw. A player's own view may show their secrets, so post a spectator's in a channel.
        lang: ``"en"`` or ``"ja"``.
        names: A name for each player.
        scale: Pixels for each unit of the picture, from 1 to 4.

    Raises:
        RulesError: ``not_offered``, if the game draws no pictures.
    """
    picture = view.game.to_svg(view, lang=lang, names=names)
    resvg, font = require("resvg_py", "png"), require("noto_cjk_sans_jp_regular", "png")
    png = resvg.svg_to_bytes(
        picture,
        zoom=check_whole("scale", scale, 1, 4),
        skip_system_fonts=True,  # so that every machine draws the same picture
        font_files=[str(font.FONT_PATH)],
        sans_serif_family="Noto Sans CJK JP",
    )
    return bytes(png)
