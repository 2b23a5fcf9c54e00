"""Reads what follows dice, and refuses the spellings that other rollers read differently."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

from rulewright.notation.errors import NotationError
from rulewright.notation.scanner import OPERATORS, RELATION, Scanner
from rulewright.notation.tree import (
    CLAMPS,
    COUNTS,
    ENDLESS,
    EXPLOSIONS,
    KEEPS,
    Brackets,
    Group,
    Modifier,
    Node,
    Term,
    Unary,
)

_MODIFIER = re.compile(r"(k[hl]?|d[hl]?|p[hl]|r[or]?|!!|!p(?![hl])|!|xo?|e|min?|max?|cs|f)([0-9]*)")
_ALIASES = {"k": "kh", "d": "dl", "ph": "dh", "pl": "dl", "x": "!", "e": "!", "mi": "min", "ma": "max"}

_NUMBER = re.compile(r"[0-9]+|\(")
_SIGNED_NUMBER = re.compile(r"-?[0-9]+|\(")
_RELATION = re.compile(rf"\s*({RELATION})\s*")
_TIMES = re.compile(r"\s*(?:[0-9]+|(?=\())")
_CONDITION = re.compile(r"(?:-\s*)?[0-9]+(?![0-9d])|\(")
_EQUALS = re.compile(r"==?\s*")
_WORD = re.compile(r"\w+")
_TARGET = re.compile(rf"(\s*\[[^\]]*\])?\s*(?:{RELATION}|!=|≠)\s*(-\s*)?([0-9]+)(?:\.0+)?(?![0-9.d])")


class ModifierReader(Scanner, ABC):
    """The part of the parser that reads modifiers."""

    _totals = False
    """Whether a comparison that might be a condition is of the total. Brackets then keep that meaning."""
    _explosions = 0
    _start = 0
    """Where the dice or group that they belong to begins."""

    @abstractmethod
    def _fixed_brackets(self) -> Node:
        """Read a formula with no dice in it, whose opening bracket has just been read."""

    def _modifiers(self, owner_start: int) -> tuple[Modifier, ...]:
        modifiers: tuple[Modifier, ...] = ()
        counts: tuple[Modifier, ...] = ()
        while found := _MODIFIER.match(self.plain, self.at):
            self._start = owner_start
            modifier = self._modifier(found)
            if modifier.kind in COUNTS:
                if len(counts) != (modifier.kind == "f"):
                    reason = (
                        "Count successes with one cs, then take off failures with one f, as in 10d10cs>=8f1."
                    )
                    raise self.refusal(reason, modifier.start, modifier.end)
                counts += (modifier,)
            elif counts and modifier.kind not in KEEPS:
                raise self._after_count(modifier, counts[0])
            else:
                modifiers += (modifier,)
        return modifiers + counts

    def _modifier(self, found: re.Match[str]) -> Modifier:
        typed, digits = found.groups()
        kind, start = _ALIASES.get(typed, typed), found.start()
        self._explosions += kind in ENDLESS
        if digits and typed not in ("r", "x"):
            self.at = found.end()
            return Modifier(kind, "==", int(digits), start, self.at)
        self.at = found.end(1)
        if typed == "d" and self.plain.startswith("f", self.at):
            reason = "Is df Foundry's way to take off failures? Write f for that, or dl1f to drop a die too."
            raise self.refusal(reason, start, self.at + 1, "f", "dl1f")
        if kind in KEEPS:
            relation, number = "==", self._number(_NUMBER) or 1
        elif kind in EXPLOSIONS:
            return Modifier(kind, *self._explosion(typed, start), start, self.at)
        else:
            relation, number = self._condition(kind, start)
        return Modifier(kind, relation, number, start, self.at)

    def _condition(self, kind: str, start: int) -> tuple[str, Node]:
        if kind == "r":
            face = "" if self.peek(_SIGNED_NUMBER) or self.peek(_RELATION) else "1"
            reason = "Rollers differ on r: use ro to reroll once, or rr to reroll until clear."
            raise self.refusal(reason, start, self.at, f"ro{face}", f"rr{face}")
        relation = None if kind in CLAMPS else self.take(_RELATION)
        number = self._number(_SIGNED_NUMBER)
        if number is None:
            raise self._needs_number(kind, start)
        return OPERATORS[relation[1]] if relation else "==", number

    def _number(self, pattern: re.Pattern[str]) -> Node | None:
        found = self.take(pattern)
        if not found:
            return None
        if found[0] == "(":
            return self._fixed_brackets()
        number = int(found[0])
        # Bracketed, or the canonical `dF!-1` would be a subtraction.
        return number if number >= 0 else Brackets(Unary("-", -number))

    def _explosion(self, typed: str, start: int) -> tuple[str, Node | None]:
        end = self.at
        if typed == "x" and (times := self.peek(_TIMES)):
            reason = "Does x multiply here, or explode? Use * to multiply, or ! to explode."
            number = times[0].strip()
            raise self.refusal(reason, start, times.end(), f"*{number}", f"!{number}")
        if typed.endswith("!") and (equals := self.peek(_EQUALS)):
            raise self._condition_or_total(start, equals.end(), typed, end - 1)
        found = self.peek(_RELATION)
        if not found:
            return "==", self._number(_NUMBER)
        spaced = found.start(1) > end
        numbered = _CONDITION.match(self.plain, found.end())
        if spaced and (self._totals or not numbered):
            return "==", None  # What follows is no condition, so it compares the total.
        if spaced or not numbered:
            condition = "" if OPERATORS[found[1]] == "==" else found[1]
            raise self._condition_or_total(start, found.end(), _ALIASES.get(typed, typed) + condition, end)
        self.at = found.end()
        return OPERATORS[found[1]], self._number(_SIGNED_NUMBER)

    def _condition_or_total(self, start: int, end: int, condition: str, dice_end: int) -> NotationError:
        text = self.text
        rest = text[end:]
        if not _CONDITION.match(rest):
            rest = _WORD.sub(r"(\g<0>)", rest, count=1)
        fixes = [text[:start] + condition + rest, bracketed(text, self._start, dice_end)]
        reason = "Is this the face that explodes, or a comparison of the total?"
        return NotationError(reason, text, start, len(text[:end].rstrip()), fixes)

    def _needs_number(self, kind: str, start: int) -> NotationError:
        typed = self.text[start : self.at]
        reason = f"{kind} needs a number, or a formula in brackets."
        if word := self.peek(_WORD):
            name = self.text[self.at : word.end()]
            return self.refusal(reason, start, word.end(), f"{typed}({name})")
        return self.refusal(reason, start, self.at, f"{typed}1")

    def _after_count(self, modifier: Modifier, count: Modifier) -> NotationError:
        text = self.text
        swapped = text[modifier.start : modifier.end] + text[count.start : modifier.start]
        reason = "This would change dice that are already counted. Count successes last."
        return self.refusal(reason, count.start, modifier.end, swapped)

    def _count_or_total(self, dice: Term | Group, members: Sequence[Node]) -> Node:
        """Refuse two or more plain dice that are about to be compared with one of their own faces."""
        target = _TARGET.match(self.plain, self.at)
        if not target or (isinstance(dice, Group) and len(members) == 1):
            return dice
        number = -int(target[3]) if target[2] else int(target[3])
        if not any(_can_show(member, number) for member in members):
            return dice
        if self._totals:
            return Brackets(dice)
        text = self.text
        comparison = "".join(text[max(dice.end, target.end(1)) : target.end()].split())
        count = f"{text[: dice.end]}cs{comparison}{text[dice.end : target.end(1)] if target[1] else ''}"
        fixes = [count + text[target.end() :], bracketed(text, dice.start, dice.end)]
        reason = "Does this count the dice that succeed, or compare their total?"
        raise NotationError(reason, text, dice.start, target.end(), fixes)

    def _group_of_one(self, group: Group) -> NotationError:
        """In Roll20 a group of one keeps among its dice. Here that would keep the one total, in silence."""
        split = min(modifier.start for modifier in group.modifiers)
        inner, modifiers = self.text[group.start + 1 : split - 1].strip(), self.text[split : group.end]
        fixes = (
            [inner + modifiers]
            if isinstance(group.members[0], Term)
            else [f"{{{inner.replace('+', ',')}}}{modifiers}"]
        )
        reason = (
            "A group keeps or counts among its members' totals, and this has one. Put commas between rolls."
        )
        return self.refusal(reason, group.start, group.end, *fixes)

    def _explodes_then_compared(self, term: Term) -> bool:
        return term.modifiers[-1].number is None and bool(self.peek(_RELATION))


def _can_show(node: Node, face: int) -> bool:
    """Whether this is plain dice, with that face."""
    if not isinstance(node, Term) or node.modifiers or not isinstance(node.sides, int):
        return False
    return node.lowest <= face < node.lowest + node.sides


def bracketed(text: str, start: int, end: int) -> str:
    return f"{text[:start]}({text[start:end]}){text[end:]}"
