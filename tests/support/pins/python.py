"""Facts about the Python API. None depends on a module's layout, an annotation or Python's version."""

import dis
import inspect
import pkgutil
from enum import Enum
from importlib import import_module

from support.pins.compare import REQUIRED

GAMES = ("icon", "timelord", "tucs", "tugs")
PACKAGES = (
    "",
    ".chance",
    ".fights",
    ".gamebooks",
    ".kit",
    ".kit.forecast",
    ".testing",
    *(f".systems.{game}" for game in GAMES),
)

# Classes that no package exports, but whose instances an exported name hands to a program.
# Each is found by its name, anywhere in its package. A program never builds one.
HANDED = {
    "rulewright.kit": "Attempt Bar Change Fact Input Parameter Parameters Seat Shown Witnesses",
    "rulewright.systems.icon": "Throw Weapon",
    "rulewright.systems.timelord": "Device Kind Lesson",
    "rulewright.systems.tugs": (
        "Appraisal Archetype Item Profile Race Rating Receipt Setting Skill Trait Waiver"
    ),
}

_OPERATORS = {
    f"__{name}__"
    for names in (
        "call iter len getitem contains bool enter exit lt le gt ge neg abs",
        "add sub mul truediv floordiv and or radd rsub rmul rtruediv rfloordiv",
    )
    for name in names.split()
}
_BY_SYNTAX = _OPERATORS - {"__call__"}
_BUILT_IN_BASES = (ValueError, Exception, tuple, str, int)


def exported():
    """Return every exported value, by its full name."""
    packages = [import_module(f"rulewright{each}") for each in PACKAGES]
    return {f"{it.__name__}.{name}": getattr(it, name) for it in packages for name in it.__all__}


def values_in(package):
    """Return the top-level values of every module in a package."""
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    modules = [import_module(name) for name in (package, *(each.name for each in found))]
    return [value for module in modules for value in vars(module).values()]


def facts():
    """Return the facts about all that is exported or handed over."""
    values = exported()
    classes = {path: value for path, value in values.items() if inspect.isclass(value)}
    found = {line for path, value in values.items() for line in describe(path, value, classes)}
    for package, names in HANDED.items():
        for kind in set(filter(inspect.isclass, values_in(package))):
            if kind.__module__.startswith(package) and kind.__name__ in names.split():
                found.update(_members(f"{package} hands over {kind.__name__}", kind))
    return found


def describe(path, value, classes):
    """Yield the facts about one value. `classes` are those that a program can name."""
    yield path
    if not inspect.isclass(value):
        yield from (f"{path} is a {name}" for name, it in classes.items() if it in type(value).__mro__)
        if inspect.isfunction(inspect.unwrap(value)):
            yield from _parameters(path, _signature(value))
        return

    bases = classes | {each.__name__: each for each in _BUILT_IN_BASES}
    yield from (f"{path} extends {name}" for name, base in bases.items() if base in value.__mro__[1:])
    yield from _members(path, value)
    if not issubclass(value, Enum):
        yield from _parameters(path, _constructor(value))


def literal(value):
    """Return a default as text. An object of ours is `...`, since its repr may grow."""
    if isinstance(value, Enum):
        return literal(value.value)
    if type(value) in (tuple, list):
        return f"[{', '.join(map(literal, value))}]"
    return repr(value) if value is None or isinstance(value, str | int | float) else "..."


def _own_classes(kind):
    """Return a class and its bases, but not Python's, whose members vary with the version."""
    package = kind.__module__.partition(".")[0]
    return [each for each in kind.__mro__ if each.__module__.partition(".")[0] == package]


def _signature(function):
    return list(inspect.signature(function).parameters.values())


def _constructor(kind):
    for each in _own_classes(kind):
        for function in (getattr(each, name) for name in ("__init__", "__new__") if name in vars(each)):
            # A Protocol is given an __init__ by `typing`.
            if function.__module__ != "typing":
                return _signature(function)[1:]
    return []


def _members(path, kind):
    if issubclass(kind, Enum):
        yield from (f"{path}.{name} = {literal(it)}" for name, it in kind.__members__.items())
    if issubclass(kind, tuple):
        yield f"{path} unpacks as {', '.join(kind._fields)}"
    for name in {name for each in _own_classes(kind) for name in _attributes(each)}:
        if name.startswith("_") and name not in _OPERATORS:
            continue
        yield f"{path}.{name}"
        member = inspect.getattr_static(kind, name, None)
        is_field = name in getattr(kind, "__dataclass_fields__", ())
        if isinstance(member, staticmethod | classmethod):
            yield f"{path}.{name} is called on the class"
            yield from _parameters(f"{path}.{name}", _signature(getattr(kind, name)))
        elif callable(member) and inspect.isfunction(inspect.unwrap(member)) and not is_field:
            yield f"{path}.{name} is a method"
            yield from _parameters(f"{path}.{name}", _signature(member)[1:], named=name not in _BY_SYNTAX)
        else:
            yield f"{path}.{name} is a value"


def _attributes(kind):
    """Yield what a class defines, its fields, and what its `__init__` assigns."""
    if issubclass(kind, Enum):
        yield from vars(kind).keys() - kind.__members__.keys()
        return
    yield from vars(kind)
    yield from inspect.get_annotations(kind)
    if inspect.isfunction(init := vars(kind).get("__init__")):
        yield from (step.argval for step in dis.get_instructions(init) if step.opname == "STORE_ATTR")


def _parameters(path, parameters, named=True):
    for position, each in enumerate(parameters):
        if each.kind is each.VAR_POSITIONAL:
            yield f"{path}(*) is at {position}"
        elif each.kind is each.VAR_KEYWORD:
            yield f"{path}(**)"
        else:
            by_name = named and each.kind is not each.POSITIONAL_ONLY
            parameter = f"{path}({each.name if by_name else position})"
            yield parameter
            if by_name and each.kind is not each.KEYWORD_ONLY:
                yield f"{parameter} is at {position}"
            yield parameter + (REQUIRED if each.default is each.empty else f" = {literal(each.default)}")
