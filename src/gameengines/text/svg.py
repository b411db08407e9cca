"""The few SVG shapes from which the games draw themselves. All text is escaped here."""

from __future__ import annotations

import functools
import html
from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, TypeVar, cast

from gameengines.text.display import printable, shorten, width, wrap

INK = "#22272e"
FAINT = "#68707a"
LINE = "#c4c9d0"
PAPER = "#faf8f4"
WHITE = "#ffffff"
ACCENT = "#c2410c"
PLAYER_COLOURS = ("#1d63c9", "#c62f3e", "#1a7f4b", "#8a4fc7", "#a86800", "#0b7f8c")
_MAX_PARAGRAPH = 600  # characters

P = ParamSpec("P")
T = TypeVar("T")


def _cached(draw: Callable[P, T]) -> Callable[P, T]:
    """Most of a board is the same from move to move. Users' texts are cut first, which bounds the cache."""
    return cast("Callable[P, T]", functools.lru_cache(maxsize=4096, typed=True)(draw))


def _attributes(values: dict[str, object]) -> str:
    shown = {key: round(value, 1) if isinstance(value, float) else value for key, value in values.items()}
    return " ".join(
        f'{key.replace("_", "-")}="{html.escape(printable(str(value)))}"' for key, value in shown.items()
    )


@_cached
def shape(tag: str, **attributes: object) -> str:
    return f"<{tag} {_attributes(attributes)}/>"


@_cached
def box(
    x: float, y: float, w: float, h: float, *, fill: str = WHITE, stroke: str = LINE, **more: object
) -> str:
    return shape("rect", x=x, y=y, width=w, height=h, rx=6, fill=fill, stroke=stroke, **more)


def text(x: float, y: float, content: str, **style: Any) -> str:
    """A line of text, with a ``size`` and a ``fill``. One that would be wider than ``room`` is squeezed."""
    return _text(x, y, content[:_MAX_PARAGRAPH], **style)


@_cached
def _text(
    x: float,
    y: float,
    content: str,
    *,
    size: int = 14,
    fill: str = INK,
    room: float | None = None,
    **more: object,
) -> str:
    content = shorten(content, 120)
    if room is not None and width(content) * size * 0.56 > room:
        more |= {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
    attributes = _attributes({"x": x, "y": y, "font_size": size, "fill": fill, **more})
    return f"<text {attributes}>{html.escape(content)}</text>"


def centred(
    x: float, y: float, content: str, *, size: int = 14, fill: str = INK, room: float | None = None
) -> str:
    return text(x, y + size * 0.36, content, size=size, fill=fill, room=room, text_anchor="middle")


def paragraph(
    x: float, y: float, content: str, *, room: float, lines: int, size: int = 11, fill: str = INK
) -> tuple[str, ...]:
    """Text wrapped to the width `room`, in so many `lines` at most. `y` is the first one's baseline."""
    return _paragraph(x, y, content[:_MAX_PARAGRAPH], room, lines, size, fill)


@_cached
def _paragraph(
    x: float, y: float, content: str, room: float, lines: int, size: int, fill: str
) -> tuple[str, ...]:
    rows = wrap(content, int(room / (size * 0.52)))
    if len(rows) > lines:
        rows[lines - 1 :] = [shorten(rows[lines - 1], len(rows[lines - 1]) - 1)]
    return tuple(text(x, y + row * size * 1.25, line, size=size, fill=fill) for row, line in enumerate(rows))


def clickable(action: object | None, parts: Iterable[str], *, tip: str = "") -> list[str]:
    """Shapes that stand for an action, if there is one. A page submits the clicked ``data-action``."""
    if action is None and not tip:
        return list(parts)
    return [_group(None if action is None else str(action), tip[:_MAX_PARAGRAPH]), *parts, "</g>"]


@_cached
def _group(action: str | None, tip: str) -> str:
    marks: dict[str, object] = {} if action is None else {"data_action": action, "cursor": "pointer"}
    title = f"<title>{html.escape(printable(tip))}</title>" * bool(tip)
    return f"<g {_attributes(marks)}>{title}"


def picture(w: float, h: float, title: str, parts: list[str]) -> str:
    frame = _attributes(
        {"width": w, "height": h, "viewBox": f"0 0 {w:.0f} {h:.0f}", "font_family": "sans-serif"}
    )
    title = html.escape(printable(title))
    head = f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {frame}><title>{title}</title>'
    return "\n".join([head, box(0, 0, w, h, fill=PAPER), *parts, "</svg>"])
