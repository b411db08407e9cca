"""What the page sent, and the characters in it."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from gameengines import SheetError
from gameengines.celestial import Character
from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.stored.simulator import earlier_rules

FIELDS = (
    "name",
    "japanese_name",
    "vitality",
    "reflexes",
    "intelligence",
    "patterns",
    "skills",
    "abilities",
    "plans",
)
WHOLE = (*FIELDS, "owner", "background")  # the last two are kept with a sheet, though no battle reads them
LANGUAGES = ("en", "ja")

Problems = dict[str, list[str]]  # by the id of a field


@attrs.frozen
class Form:
    lang: str
    values: dict[str, list[str]]

    def get(self, name: str) -> str:
        return self.values.get(name, [""])[0]

    @property
    def rules(self) -> Rules:
        """Today's rules, unless the page asks again for a result that an earlier revision gave."""
        return earlier_rules(self.get("revision")) or STANDARD

    def typed(self, side: str) -> dict[str, str]:
        return {field: self.get(f"{side}-{field}") for field in WHOLE}

    def character(self, side: str) -> tuple[Character | None, Problems]:
        """A side's character, or None; and its problems."""
        try:
            return Character.from_fields(**self.typed(side), rules=self.rules), {}
        except SheetError as error:
            return None, by_field(side, ((each.field, each.message(self.lang)) for each in error.problems))

    def build(self, side: str) -> Character | None:
        """This side's patterns, skills and abilities alone; None while those are unfinished."""
        fields = self.typed(side)
        try:
            return Character.from_fields(
                patterns=fields["patterns"], skills=fields["skills"], abilities=fields["abilities"]
            )
        except SheetError:
            return None


def by_field(side: str, messages: Iterable[tuple[str, str]]) -> Problems:
    grouped: Problems = {}
    for field, message in messages:
        grouped.setdefault(f"{side}-{field}", []).append(message)
    return grouped


def as_fields(character: Character) -> dict[str, str]:
    texts = {field: str(getattr(character, field)) for field in WHOLE}
    lists = {
        field: "、".join(map(str, getattr(character, field))) for field in ("patterns", "skills", "abilities")
    }
    return {**texts, **lists, "plans": character.plans.source}
