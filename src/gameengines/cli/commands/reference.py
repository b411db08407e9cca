"""A game's cards, options and plan words."""

from __future__ import annotations

import json
from argparse import Namespace
from typing import Any

from gameengines import Text
from gameengines.cli import inputs, outputs
from gameengines.cli.parser import Commands
from gameengines.games import find
from gameengines.text.display import columns


def add(commands: Commands) -> None:
    job = Text(
        "List a game's cards or skills, options and plan words.",
        "カードやスキル、オプション、プランの単語を一覧する。",
    )
    parser = commands.add("reference", run, job, "game", "--rules", "--set", "--json")
    parser.add(
        "--schema",
        choices=["options", "screen"],
        help=Text("print that JSON Schema instead", "JSON Schemaを表示する"),
    )


def run(args: Namespace) -> None:
    spec, lang = find(args.game), args.lang
    if args.schema:
        print(json.dumps(spec.schema(args.schema, lang), indent=1))
        return
    rules = inputs.variant(spec, args)
    lists = {Text("Cards and skills", "カードとスキル"): rules.items(), **rules.appendices()}
    data = spec.reference(rules, lang)
    options = spec.schema("options", lang)["properties"]
    sections = {
        heading: [[item.title[lang], item.badge, item.text[lang]] for item in items]
        for heading, items in lists.items()
    }
    sections |= {
        Text("Options, for --set and rules files", "オプション（--set とルールファイル）"): [
            [_setting(key, option), option.get("description", "") + _choices(option)]
            for key, option in options.items()
            if "const" not in option
        ],
        Text("Plan words", "プランの単語"): [
            [word["name"], word["type"], word["meaning"]] for word in data["words"]
        ],
    }
    tables = [f"## {heading[lang]}\n{columns(rows)}" for heading, rows in sections.items() if rows]
    outputs.report(args, "\n\n".join([f"# {data['title']}", *tables]), data)


def _setting(key: str, option: dict[str, object]) -> str:
    default = option.get("default")
    return key if default is None else f"{key}={json.dumps(default, ensure_ascii=False).replace(chr(34), '')}"


def _choices(option: dict[str, Any]) -> str:
    if choices := option.get("enum") or option.get("items", {}).get("enum"):
        return f" [{', '.join(map(str, choices))}]"
    return f" [{option['minimum']}-{option['maximum']}]" if "minimum" in option else ""
