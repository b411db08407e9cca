"""Options as plain data: from a request, a rules file or the command. Their keys are a lasting format."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import attrs

from gameengines.data import codec
from gameengines.data.decoding import decode_text, warn_of_encoding
from gameengines.data.files import read_file
from gameengines.data.validation import as_int, refuse
from gameengines.text.display import shorten
from gameengines.text.errors import FormatError, RulesError, text_of
from gameengines.text.phrases import Text
from gameengines.text.typed import NEWLINE, standard

T = TypeVar("T")
VERSION = 1
MAX_BYTES = 1_000_000
_MAX_DOTS = 100  # TOML's reader takes quadratic time over a key of very many parts

_QUOTES = '"＂“”'
_PIECE = re.compile(
    r'''(?P<kept>"""(?s:.*?)(?:"{3,5}|\Z)|\'\'\'(?s:.*?)(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')'''
    rf"|[{_QUOTES}](?P<quoted>[^{_QUOTES}\n]*+)[{_QUOTES}]|(?P<comment>[#＃].*)|[^{_QUOTES}'#＃]+|."
)


def bad_option(path: str, fault: Text) -> RulesError:
    """The error for the option at a `path` such as ``cards.ZAP.numbers``."""
    return RulesError("bad_option", text_of(codec.malformed(path, fault)))


def decode_option(data: object, cls: type[T], operations: Iterable[type], path: str) -> T:
    """The `cls` that plain data spells, or a `RulesError` that names the key at fault."""
    try:
        return codec.decode(data, cls, admitted=codec.by_name(operations), path=path)
    except FormatError as error:
        if not path and isinstance(error.__cause__, RulesError) and str(error) == str(error.__cause__):
            raise error.__cause__ from None
        raise RulesError("bad_option", text_of(error)) from None


def decode_options(options: Mapping[str, Any], cls: type[T], operations: Iterable[type]) -> T:
    """`decode_option` for a game's whole table of options, which may state the version of its format."""
    if not isinstance(options, Mapping):
        raise refuse("options", Text("a table of plain data", "テーブル"), options)
    options = dict(options)
    if type(version := as_int(options.pop("version", VERSION))) is not int or version != VERSION:
        text = Text(
            "this library reads version {n} only.", "このライブラリが読めるのはバージョン{n}だけです。"
        )
        raise bad_option("version", text.format(n=VERSION))
    return decode_option(options, cls, operations, "")


def options_of(value: object) -> Any:
    """A value as the plain data that it is read from."""
    if isinstance(value, Mapping):
        return {key: options_of(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [options_of(item) for item in value]
    if attrs.has(cls := type(value)) and not isinstance(value, codec.Tagged):
        return {
            key: options_of(getattr(value, field.name)) for key, (field, _) in codec.arguments_of(cls).items()
        }
    return codec.encode(value)


def load_options(path: str | os.PathLike[str]) -> dict[str, Any]:
    """`parse_options`, from a rules file."""
    return parse_options(read_file(path, MAX_BYTES))


def parse_options(text: str | bytes) -> dict[str, Any]:
    """The options in the text of a rules file, for `GameSpec.start`. They are not yet checked against a game.

    The text is TOML, and full-width signs and curly quotes will do. Bytes may be in any usual Japanese or
    Unicode encoding. If they can be read in several ways, a `UnicodeWarning` says which was taken.

    Raises:
        RulesError: ``bad_rules_file``, if it is not TOML.

    Example:
        >>> from gameengines import parse_options
        >>> parse_options("players = 3\\n[cards.ZAP]\\nnumbers = [2]")
        {'players': 3, 'cards': {'ZAP': {'numbers': [2]}}}
    """
    if not isinstance(text, str | bytes):
        raise refuse("text", "text or bytes", text)
    options = _table(_decoded(text))
    warn_of_encoding(text)
    return options


def _decoded(raw: str | bytes) -> str:
    if len(raw) > MAX_BYTES:
        text = Text("A rules file may be {n:,} bytes long at most.", "ルールファイルは{n:,}バイトまでです。")
        raise RulesError("bad_rules_file", text.format(n=MAX_BYTES))
    if (typed := decode_text(raw)) is None:
        text = Text(
            "The rules file is in an unknown encoding. Save it as UTF-8.",
            "ルールファイルの文字コードを判別できません。UTF-8で保存してください。",
        )
        raise RulesError("bad_rules_file", text)
    return typed


def _table(typed: str) -> dict[str, Any]:
    try:
        table: dict[str, Any] = _standard_keys(
            tomllib.loads(_PIECE.sub(_plain, re.sub(NEWLINE, "\n", typed)))
        )
    except (ValueError, RecursionError) as error:
        place = re.search(r"line (\d+)", str(error))
        text = Text(
            'The rules file is not valid TOML: {error}. Text needs quotes, as in deck = "revised". '
            'So does a name in Japanese or with spaces: a key needs quotes too, as in [skills."斬撃"].',
            'ルールファイル{line}がTOMLとして読めません（{error}）。文字列は deck = "revised" のように、'
            '日本語や空白を含む名前は [skills."斬撃"] のように、引用符で囲んでください。',
        )
        line = f"の{place[1]}行目" if place else ""
        raise RulesError("bad_rules_file", text.format(error=shorten(str(error), 200), line=line)) from None
    return table


def _plain(piece: re.Match[str]) -> str:
    """Turn the full-width signs and curly quotes in a piece of TOML into ASCII.

    Quoted text stays as typed.
    """
    if piece.lastgroup == "quoted":
        return f'"{piece["quoted"]}"'
    if piece.lastgroup is not None:
        return "" if piece.lastgroup == "comment" else piece[0]
    plain = standard(piece[0]).replace("、", ",")
    if any(line.count(".") > _MAX_DOTS for line in plain.split("\n")):
        raise ValueError("a key has too many parts")
    return plain


def _standard_keys(value: object) -> Any:
    if isinstance(value, list):
        return [_standard_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    table = {standard(key): _standard_keys(item) for key, item in value.items()}
    if len(table) < len(value):
        raise ValueError("a key is given twice")
    return table
