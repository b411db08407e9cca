"""A game's picture as PNG, for chats that cannot show SVG."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from gameengines.core.state import AnyView
from gameengines.data.extras import require
from gameengines.data.files import read_file
from gameengines.data.validation import check_whole, refuse
from gameengines.text.names import Names

_FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)
_STYLED = re.compile("italic|oblique|bold|light|thin|black|condensed|narrow|mono|serif|math")
# Plain faces of Linux, macOS and Windows, for emoji, European scripts and Thai.
_PLAIN = re.compile("emoji|seguiemj|sans|arial|helvetica|segoeui|tahoma|leelaw|thonburi|loma")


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
            these, and then in the system's fonts.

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
    installed = _system_fonts()
    png = resvg.svg_to_bytes(
        picture,
        zoom=check_whole("scale", scale, 1, 4),
        font_files=[os.fspath(file) for file in (font.FONT_PATH, *fonts, *installed)],
        skip_system_fonts=bool(installed),
        sans_serif_family="Noto Sans CJK JP",
    )
    return bytes(png)


def _system_fonts() -> list[Path]:
    """The installed fonts, the plainest first, as far as their files' names tell.

    The renderer takes a missing letter from the first font that has it. In its own order that may be italic.
    """

    def rank(file: Path) -> tuple[bool, bool, str]:
        name = file.stem.lower()
        return bool(_STYLED.search(name)), not _PLAIN.search(name), name

    # Unlike Path's methods, these raise nothing for a user who has no home, or may not read it.
    folders = map(os.path.expandvars, map(os.path.expanduser, _FONT_FOLDERS))
    files = (Path(root, name) for folder in folders for root, _, names in os.walk(folder) for name in names)
    return sorted((file for file in files if file.suffix.lower() in (".ttf", ".otf", ".ttc")), key=rank)
