"""JSON Schemas (2020-12), made from the annotations and docstrings of the types themselves."""

from __future__ import annotations

import inspect
import re
import types
import typing
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import attrs

from gameengines.data import codec
from gameengines.data.clients import json_fields, to_json
from gameengines.data.options import VERSION
from gameengines.data.validation import DESCRIBED_AS, Each, Whole
from gameengines.text.phrases import Text

Schema = dict[str, Any]
_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_PLAIN = {int: "integer", float: "number", str: "string", bool: "boolean", type(None): "null"}


def options_schema(form: type, operations: Iterable[type], title: str, lang: str) -> Schema:
    writer = _Arguments(tuple(operations), lang)
    schema = writer.table(form)
    schema["properties"]["version"] = {
        "title": Text("Format version", "形式のバージョン")[lang],
        "description": Text("Of the options' format.", "オプションの形式のバージョン。")[lang],
        "const": VERSION,
        "default": VERSION,
    }
    return writer.document(schema, title)


class _Writer:
    """Turns annotations into schemas. Each class is defined once, and referred to."""

    def __init__(self) -> None:
        self.names: dict[type, str] = {}
        self.definitions: Schema = {}

    def document(self, schema: Schema, title: str) -> Schema:
        return {"$schema": _DIALECT, **schema, "title": title, "$defs": self.definitions}

    def of(self, hint: object) -> Schema:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if hint in _PLAIN:
            return {"type": _PLAIN[hint]}
        if origin is Literal:
            return {"type": _PLAIN[type(arguments[0])], "enum": [*arguments]}
        if origin in (typing.Union, types.UnionType):
            return {"anyOf": [self.of(member) for member in arguments]}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(arguments[1])}
        if origin in (tuple, list, Sequence):
            fixed = origin is tuple and ... not in arguments
            members = [self.of(member) for member in dict.fromkeys(arguments) if member is not ...]
            size = {"minItems": len(arguments), "maxItems": len(arguments)} if fixed else {}
            return {"type": "array", "items": members[0] if len(members) == 1 else {"anyOf": members}, **size}
        return self.of_class(hint) if isinstance(hint, type) else {}

    def of_class(self, cls: type) -> Schema:
        raise NotImplementedError

    def table(self, cls: type) -> Schema:
        raise NotImplementedError

    def reference(self, cls: type) -> Schema:
        if cls not in self.names:
            namesakes = sum(other.__name__ == cls.__name__ for other in self.names)
            self.names[cls] = name = f"{cls.__name__}{namesakes + 1 if namesakes else ''}"
            self.definitions[name] = self.table(cls) | {"title": name}
        return {"$ref": f"#/$defs/{self.names[cls]}"}


class _Arguments(_Writer):
    """What the codec reads: a class's arguments, of which those with defaults may be left out."""

    def __init__(self, operations: tuple[type, ...], lang: str) -> None:
        super().__init__()
        self.operations, self.lang = operations, lang

    def of_class(self, cls: type) -> Schema:
        if issubclass(cls, codec.Tagged):
            return {"anyOf": [self.reference(each) for each in self.operations if issubclass(each, cls)]}
        if issubclass(cls, codec.Shorthand):
            return {"anyOf": [{"type": "string", "pattern": f"^{cls.text_pattern}$"}, self.reference(cls)]}
        if cls is Text:
            return {"anyOf": [{"type": "string"}, self.reference(cls)]}
        return self.reference(cls) if attrs.has(cls) else {}

    def table(self, cls: type) -> Schema:
        arguments, notes = codec.arguments_of(cls), notes_of(cls)
        properties = {key: _noted(notes, key) | self.argument(*each) for key, each in arguments.items()}
        required = [key for key, (field, _) in arguments.items() if field.default is attrs.NOTHING]
        if issubclass(cls, codec.Tagged):
            properties, required = {"type": {"const": codec.tag_of(cls)}, **properties}, ["type", *required]
        return _object(cls, properties, required) | {"additionalProperties": False}

    def argument(self, field: attrs.Attribute[object], hint: object) -> Schema:
        schema = self.of(field.metadata.get(DESCRIBED_AS, hint))
        _add_bounds(schema, field.validator)
        schema |= {
            key: field.metadata[key][self.lang] for key in ("title", "description") if key in field.metadata
        }
        if labels := field.metadata.get("labels"):
            schema["labels"] = {value: label[self.lang] for value, label in labels.items()}
        if field.default is None or isinstance(field.default, int | float | str | tuple):
            schema["default"] = to_json(field.default)
        elif getattr(field.default, "factory", None) is dict:
            schema["default"] = {}
        return schema


def _add_bounds(schema: Schema, validator: object) -> None:
    """State a validator's bounds, on whichever part of the schema has the type that they apply to."""
    validator = getattr(validator, "validator", validator)  # that of an optional field
    for member in schema.get("anyOf", ()):
        _add_bounds(member, validator)
    types = [member.get("type") for member in schema.get("anyOf", ())]
    if isinstance(validator, Whole) and types == ["integer", "null"]:
        # Forms read an optional number's bounds beside its two types.
        schema |= {"type": ["integer", "null"], "minimum": validator.low, "maximum": validator.high}
    if isinstance(validator, Whole) and schema.get("type") == "integer":
        schema |= {"minimum": validator.low, "maximum": validator.high}
    elif isinstance(validator, Each) and schema.get("type") == "array":
        schema["maxItems"] = validator.at_most
        _add_bounds(schema["items"], validator.item)


class OutputWriter(_Writer):
    """What `to_json` writes. Every key is there, and a later release may add more."""

    def of_class(self, cls: type) -> Schema:
        return self.reference(cls) if _is_typed_dict(cls) or json_fields(cls) else {}

    def table(self, cls: type) -> Schema:
        hints, notes, properties = typing.get_type_hints(cls), notes_of(cls), {}
        for key in hints if _is_typed_dict(cls) else json_fields(cls):
            member = inspect.getattr_static(cls, key, None)
            if isinstance(member, property):
                notes.setdefault(key, _opening(member.__doc__))
                schema = self.of(typing.get_type_hints(member.fget).get("return"))
            else:
                schema = (
                    {"const": member} if key == "kind" and type(member) is str else self.of(hints.get(key))
                )
            properties[key] = _noted(notes, key) | schema
        return _object(cls, properties, [*properties])


def _is_typed_dict(cls: type) -> bool:
    return issubclass(cls, dict) and hasattr(cls, "__total__")  # that of typing_extensions too


def _object(cls: type, properties: Schema, required: list[str]) -> Schema:
    return {
        "type": "object",
        "description": _opening(cls.__doc__),
        "properties": properties,
        "required": required,
    }


def _opening(docstring: str | None) -> str:
    """A docstring's first paragraph, as a line."""
    return " ".join((docstring or "").split("\n\n")[0].replace("`", "").split())


def notes_of(cls: type) -> dict[str, str]:
    """What a class's docstring says of each of its attributes."""
    section = inspect.cleandoc(cls.__doc__ or "").partition("Attributes:\n")[2].partition("\n\n")[0]
    return {key: _opening(note) for key, note in re.findall(r"^    (\w+): (.*(?:\n {5,}.*)*)", section, re.M)}


def _noted(notes: dict[str, str], key: str) -> Schema:
    return {"description": notes[key]} if notes.get(key) else {}
