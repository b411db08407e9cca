"""Tournament files of version 1, which release 0.3 wrote."""

from __future__ import annotations

import json
from typing import Any

from gameengines.arena.bracket import packed, spread
from gameengines.core.stream import Stream, derive


def from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """The data of version 2. The bracket stays as it was drawn, and the rounds to come get a new secret.

    Version 1 made every round's dice from one small seed, which could be found from a published round.
    Each meeting has its own copy of its seed, so the rounds that were played still replay.
    """
    given = rules = data["options"]
    if data["game"] == "celestial":
        from gameengines.stored.celestial import options_before_late  # which other games need not load

        rules = options_before_late(given)
        if rules.get("skills", {}).keys() == given.get("skills", {}).keys():
            given = rules  # its own changes to ヒュドラボルテージ fit only the skill that it had
    added = {"seeds": _seeds(data), "secret": None, "is_fixed": True, "rules": json.dumps(rules)}
    return data | added | {"options": given}


def _seeds(data: dict[str, Any]) -> list[str]:
    """The entrants, the highest seed first.

    Version 1 had this only as the order of ``keys``, which a tool may have sorted since. The draw shows it
    too: it was either made from the seeding, or given by the organiser and then used as the seeding.
    """
    places, layout = data["places"], packed if data["challenges"] else spread
    lot = Stream.from_seed(derive(data["seed"], "draw"))
    by_lot, _ = lot.shuffle(sorted(data["keys"], key=data["keys"].get))
    if layout(by_lot) == places:
        return [*by_lot]

    as_given = [name for name in places if name is not None]
    ranks = [str(rank) for rank in range(len(as_given))]
    name_at = dict(zip(layout(ranks), places, strict=False))
    as_seeded = [name_at[rank] for rank in ranks]
    if None in as_seeded or [*data["keys"]] == as_given:
        return as_given
    met = [each for round in data["rounds"] for each in (*round["meetings"], *round["side_contest"])]
    pairs = [each["names"] for each in met if not each["is_challenge"]]  # which have the higher seed first
    return as_seeded if all(pair == sorted(pair, key=as_seeded.index) for pair in pairs) else as_given
