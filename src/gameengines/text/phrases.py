"""English and Japanese side by side."""

from __future__ import annotations

from collections.abc import Iterable

import attrs


@attrs.frozen
class Text:
    """One phrase in both languages: ``text["ja"]`` picks one.

    Attributes:
        en: The English.
        ja: The Japanese. Without it, the English serves.
    """

    en: str
    ja: str = attrs.Factory(lambda self: self.en, takes_self=True)

    def __getitem__(self, lang: str) -> str:
        if lang == "en":
            return self.en
        if lang == "ja":
            return self.ja
        from gameengines.text.errors import GameError  # which is itself worded in Text

        raise GameError("unknown_language", f'lang must be "en" or "ja", not {lang!r}.')

    def __add__(self, other: Text | str) -> Text:
        other = as_text(other)
        return Text(self.en + other.en, self.ja + other.ja)

    def format(self, **fields: object) -> Text:
        """Fill in the ``{fields}``. A field that is itself a `Text` gives each language its own."""
        en, ja = dict(fields), fields
        for name, value in fields.items():
            if isinstance(value, Text):
                en[name], ja[name] = value.en, value.ja
        return Text(self.en.format_map(en), self.ja.format_map(ja))

    def join(self, parts: Iterable[Text | str]) -> Text:
        """The parts, with this text between them."""
        texts = [as_text(part) for part in parts]
        return Text(self.en.join(text.en for text in texts), self.ja.join(text.ja for text in texts))


def as_text(value: Text | str) -> Text:
    return Text(value) if isinstance(value, str) else value


COMMA = Text(", ", "、")
LINES = Text("\n")
NONE = Text("none", "なし")


def listed(parts: Iterable[Text | str]) -> Text:
    joined = COMMA.join(parts)
    return joined if joined.en else NONE
