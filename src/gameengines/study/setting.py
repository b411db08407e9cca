"""What studies, tournaments and decks share: reading an entry's file, and describing a variant."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import attrs

from gameengines.core.items import Item, price_of
from gameengines.core.rules import form_of
from gameengines.core.spec import GameSpec
from gameengines.data.files import read_file
from gameengines.data.options import options_of
from gameengines.text.errors import FormatError
from gameengines.text.phrases import Text, listed

MAX_BYTES = 1_000_000  # of an entry's or a plan's file
_COLON = Text(": ", "：")


def read_entry(path: Path) -> bytes:
    if len(raw := read_file(path, MAX_BYTES)) > MAX_BYTES:
        text = Text("The file is longer than {n:,} bytes.", "ファイルが{n:,}バイトを超えています。")
        raise FormatError("too_long", text.format(n=MAX_BYTES))
    return raw


def changes_in_words(spec: GameSpec, options: Mapping[str, Any], *, cards: bool = True) -> list[Text]:
    """How these options differ from the standard game: a line for each option, and for each card or skill."""
    fields, changes, has_table = attrs.fields_dict(form_of(spec.variant_type)), [], False
    for key, value in options_of(options).items():
        if key not in fields:  # the version of a rules file
            continue
        title, labels = fields[key].metadata["title"], fields[key].metadata.get("labels") or {}
        if key == "position":
            changes.append(Text("The game starts from a given position.", "指定された局面から始めます。"))
        elif isinstance(value, dict):
            has_table = True
            changes += [title + _COLON + listed(value)] if value else []
        elif key != "characters" and value != options_of(fields[key].default):
            values = value if isinstance(value, list) else [] if value is None else [value]
            changes.append(title + _COLON + listed(labels.get(each) or str(each) for each in values))
    if cards and has_table:
        plain = {key: value for key, value in options.items() if not isinstance(value, Mapping)}
        before, after = (
            {item.name: item for item in spec.variant(each).items()} for each in (plain, options)
        )
        changes += [_card_in_words(item) for name, item in after.items() if item != before.get(name)]
        changes += [
            item.title + _COLON + Text("left out", "使いません")
            for name, item in before.items()
            if name not in after
        ]
    return changes


def _card_in_words(item: Item) -> Text:
    copies = f"×{item.facts['copies']}" if "copies" in item.facts else ""
    return (
        Text(" ").join(part for part in (item.title, price_of(item), Text(copies)) if part.en)
        + _COLON
        + item.text
    )
