"""Any game's commands as they are typed at a prompt, and its state as it is shown there."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rulewright.errors import InputError
from rulewright.kit import Action, Several, Switch
from rulewright.kit.names import fold, quoted
from rulewright.kit.parameters import Parameter

_WORD = re.compile(r'(?:([\w-]+)=)?((?:["“][^"“”]*["”]|[^\s"“”])+)|(\S)')
_CAUTION = {"sure": False, "wait": True}
"""A script goes ahead regardless. A person at a prompt is warned first, by any action with such a switch."""


def words_of(line: str) -> list[tuple[str, str]]:
    """Each word with the name before its equals sign, if it has one. Quotes hold words together."""
    found = _WORD.findall(line)
    if any(stray for _, _, stray in found):
        raise InputError("A quote opens and never closes. Close it.")
    return [(name, re.sub('["“”]', "", word)) for name, word, _ in found]


def shown(action: Action) -> list[Parameter]:
    return [each for each in action.parameters if each.input.widget != "none" or each.required]


def command_of(action: Action, words: list[tuple[str, str]]) -> dict[str, Any]:
    """Bare words fill the fields in order, and a switch's name alone turns it on."""
    by_name = {fold(each.name): each for each in action.parameters}
    fields: dict[str, Any] = {}
    for name, word in words:
        if name:
            fields[by_name[fold(name)].name if fold(name) in by_name else name.replace("-", "_")] = word
    for word in (word for name, word in words if not name):
        if (named := by_name.get(fold(word))) and isinstance(named.input, Switch):
            fields[named.name] = True
        elif free := next((each for each in shown(action) if each.name not in fields), None):
            fields[free.name] = word
        else:
            raise InputError(f"{quoted(word)} is one word too many. Put quotes round a name with spaces.")
    for each in action.parameters:
        if isinstance(each.input, Several) and each.name in fields:
            fields[each.name] = fields[each.name].split(",")
    caution = {name: value for name, value in _CAUTION.items() if name in action.parameters}
    return {"do": action.name, **caution, **fields}


def completed_move(
    command: Mapping[str, Any], needs: Sequence[str], words: list[tuple[str, str]]
) -> dict[str, Any]:
    """Return a move's command with what was typed after its number. Bare words fill what it needs."""
    fields = {name.replace("-", "_"): word for name, word in words if name}
    wanted = [name for name in needs if name not in fields]
    bare = [word for name, word in words if not name]
    if len(bare) > len(wanted):
        raise InputError(f"{quoted(bare[len(wanted)])} is one word too many. Name it, as in dice=4,6.")
    return {**command, **dict(zip(wanted, bare, strict=False)), **fields}


def usage(action: Action) -> str:
    return " ".join([action.name, *(it.name if it.required else f"[{it.name}]" for it in shown(action))])


def explained(field: Parameter) -> str:
    kind = field.input
    takes = {"who": "a name", "several": "names", "switch": f"say {field.name}, or {field.name}=off"}
    return f"{kind.label} ({takes.get(kind.widget, kind.accepts)}). {kind.help}".rstrip()


def in_words(value: Any) -> str:
    """Any JSON, briefly. Text stands alone, a number follows its name, and false or empty is left out."""
    if isinstance(value, list):
        return "; ".join(map(in_words, value))
    if not isinstance(value, Mapping):
        return str(value)
    parts = []
    for key, inner in value.items():
        name = key.replace("_", " ")
        if inner is True or (inner and isinstance(inner, str)):
            parts.append(name if inner is True else inner)
        elif inner and isinstance(inner, Mapping | list):
            parts.append(f"{name} ({in_words(inner)})")
        elif isinstance(inner, int) and inner is not False:
            parts.append(f"{name} {inner}")
    return ", ".join(parts)
