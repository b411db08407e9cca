"""The public surface: the names in each package's `__all__`, and their members without an underscore."""

import importlib
import inspect
import re

import attrs

import gameengines

# Only the library makes these, so their constructors are no part of the API.
MADE_FOR_YOU = re.compile(
    r".*\.(State|View|Plan|Problem|ProgramCard|Fighter|Hold|Table|Match|Source|Attack|Use|\w+Error)"
)
_MACHINERY = {"json_fields", "saved_as", "says", "prompts", "text_pattern", "from_text"}


def modules(module=gameengines):
    yield module
    for name in module.__all__:
        if inspect.ismodule(inner := getattr(module, name)):
            yield from modules(inner)


def public():
    """Each public name, with its value; a field's is None."""
    for module in *modules(), importlib.import_module("gameengines.cli"):
        for name in module.__all__:
            yield (path := f"{module.__name__}.{name}"), (value := getattr(module, name))
            for member in members(value) if inspect.isclass(value) else ():
                yield f"{path}.{member}", getattr(value, member, None)


def members(cls):
    """Its own, and those of any bases that are not public themselves."""
    exported = {
        getattr(module, name) for module in modules() for name in module.__all__ if name[1:2].islower()
    }
    owners = [
        cls,
        *(base for base in cls.__mro__ if base.__module__.startswith("gameengines") and base not in exported),
    ]
    names = {name for owner in owners for name in (*vars(owner), *vars(owner).get("__annotations__", ()))}
    if attrs.has(cls):
        names |= {field.name for field in attrs.fields(cls)}
    inherited = {name for base in cls.__mro__ if base not in owners for name in vars(base)}
    fields = {field.name for field in attrs.fields(cls)} if attrs.has(cls) else set()
    return sorted(
        name for name in names - (inherited | _MACHINERY) - fields | fields if not name.startswith("_")
    )


def outlines():
    """For each public name, the arguments that it takes, if it can be called."""
    return {name: outline_of(name, value) for name, value in public()}


def outline_of(name, value):
    constructed = inspect.isclass(value) and attrs.has(value) and not MADE_FOR_YOU.fullmatch(name)
    if not (constructed or inspect.isfunction(value) or inspect.ismethod(value)):
        return ""
    signature = inspect.signature(value)
    bare = [
        each.replace(annotation=each.empty, default=_brief(each.default))
        for each in signature.parameters.values()
    ]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty)).replace(
        "Ellipsis", "..."
    )


def _brief(default):
    return (
        default
        if default is inspect.Parameter.empty or re.fullmatch(r"[\w'.()]{1,12}", repr(default))
        else ...
    )
