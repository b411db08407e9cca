"""Our own classes as pydantic's models, for FastAPI and its like. Only pydantic ever calls this."""

from __future__ import annotations

import typing
from collections.abc import Callable
from typing import Any

import attrs

from gameengines.text.errors import GameError

Schema = dict[str, Any]


def model_of(cls: type, read: Callable[[Any], Any], write: Callable[[Any], Any], schema: Schema) -> Any:
    """The core schema by which pydantic reads a class from plain data, writes it, and describes it."""
    from pydantic_core import PydanticCustomError, core_schema

    def validated(value: Any) -> Any:
        try:
            return value if isinstance(value, cls) else read(value)
        except GameError as error:  # which a web framework could not put into its JSON reply
            raise PydanticCustomError(error.code, "{message}", {"message": str(error)}) from None

    return core_schema.no_info_plain_validator_function(
        validated,
        serialization=_serialized_by(write),
        metadata={"pydantic_js_functions": [lambda _, __: _inlined(schema, schema.get("$defs", {}), ())]},
    )


def model_by_fields(cls: Any, handler: Any) -> Any:
    """The same for an attrs class whose fields pydantic already understands."""
    from pydantic_core import core_schema

    def fields_of(value: Any) -> Any:
        return attrs.asdict(value, recurse=False) if isinstance(value, cls) else value

    hints = typing.get_type_hints(cls)
    table = core_schema.typed_dict_schema(
        {name: core_schema.typed_dict_field(handler.generate_schema(hint)) for name, hint in hints.items()}
    )
    return core_schema.no_info_wrap_validator_function(
        lambda value, check: cls(**check(fields_of(value))),
        table,
        serialization=_serialized_by(fields_of, table),
    )


def _serialized_by(write: Callable[[Any], Any], schema: Any = None) -> Any:
    """The data goes on through pydantic's own serializer, which applies ``include`` and ``exclude``."""
    from pydantic_core import core_schema

    return core_schema.wrap_serializer_function_ser_schema(
        lambda value, serialize: serialize(write(value)),
        schema=schema or core_schema.any_schema(),
        return_schema=schema,
    )


def _inlined(node: Any, definitions: Schema, within: tuple[str, ...]) -> Any:
    """The schema with each reference replaced by its definition, since OpenAPI would not find ours.

    An operation inside another becomes a plain object, or this would never end.
    """
    if isinstance(node, list):
        return [_inlined(item, definitions, within) for item in node]
    if not isinstance(node, dict):
        return node
    rest = {
        key: _inlined(value, definitions, within)
        for key, value in node.items()
        if key not in ("$schema", "$defs", "$ref")
    }
    if "$ref" not in node:
        return rest
    name = node["$ref"].rpartition("/")[2]
    is_nested = _is_operation(definitions[name]) and any(_is_operation(definitions[each]) for each in within)
    return (
        {"type": "object"} if is_nested else _inlined(definitions[name], definitions, (*within, name))
    ) | rest


def _is_operation(definition: Schema) -> bool:
    return "const" in definition.get("properties", {}).get("type", {})
