"""The shape of a JSON value: the type at each path in it."""

import re

from support.pins.compare import TYPED

_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "float"}
_FIELD_NAME = re.compile(r"(?![0-9a-f]{12})[a-z][a-z0-9_-]*")


def shape(path, value):
    """Yield a line for the value and for all within it.

    A key that is data, such as an id, a number or someone's name, is written `*`. The items of an array
    share one path, unless they have a `kind`, since each kind has keys of its own.
    """
    yield f"{path}{TYPED}{'null' if value is None else _TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from shape(f"{path}.{key if _FIELD_NAME.fullmatch(key) else '*'}", item)
    elif isinstance(value, list):
        for item in value:
            kind = item.get("kind", "") if isinstance(item, dict) else ""
            yield from shape(f"{path}[{kind}]", item)
