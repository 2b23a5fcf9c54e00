"""Reads what follows dice, and refuses the spellings that other rollers read differently."""

import re
from collections.abc import Callable

from rulewright.notation.errors import NotationError
from rulewright.notation.scanner import RELATION, Scanner, canonical_operator
from rulewright.notation.tree import CLAMPS, COUNTS, EXPLOSIONS, KEEPS, Brackets, Modifier, Node, Term, Unary

_KIND = re.compile(r"k[hl]?|d[hl]?|p[hl]|r[or]?|!!|!p(?![hl])|!|xo?|e|min?|max?|cs|f")
_ALIASES = {"k": "kh", "d": "dl", "ph": "dh", "pl": "dl", "x": "!", "e": "!", "mi": "min", "ma": "max"}

_NUMBER = re.compile(r"[0-9]+|\(")
_SIGNED_NUMBER = re.compile(r"-?[0-9]+|\(")
_RELATION = re.compile(rf"\s*({RELATION})\s*")
_TIMES = re.compile(r"\s*(?:[0-9]+|(?=\())")
_CONDITION = re.compile(r"(?:-\s*)?[0-9]+(?![0-9d])|\(")
_EQUALS = re.compile(r"==?\s*")
_WORD = re.compile(r"\w+")
_TARGET = re.compile(rf"(\s*\[[^\]]*\])?\s*(?:{RELATION}|!=)\s*(-\s*)?([0-9]+)(?:\.0+)?(?![0-9.d])")


class ModifierReader:
    """Reads the modifiers of the dice or group that begins at `start`."""

    def __init__(self, scanner: Scanner, start: int, read_brackets: Callable[[], Node]) -> None:
        self._scanner = scanner
        self._start = start
        self._read_brackets = read_brackets

    def read(self) -> tuple[Modifier, ...]:
        modifiers: list[Modifier] = []
        counts: list[Modifier] = []
        while found := self._scanner.take(_KIND):
            modifier = self._modifier(found[0], found.start())
            if modifier.kind in COUNTS:
                self._check_count(modifier, counts)
                counts.append(modifier)
            elif counts and modifier.kind not in KEEPS:
                raise self._after_count(modifier, counts[0])
            else:
                modifiers.append(modifier)
        return (*modifiers, *counts)

    def _modifier(self, typed: str, start: int) -> Modifier:
        scanner = self._scanner
        kind, relation = _ALIASES.get(typed, typed), "=="
        if kind in KEEPS:
            number = self._number(_NUMBER)
            return Modifier(kind, relation, 1 if number is None else number, start, scanner.at)
        if kind in EXPLOSIONS:
            relation, number = self._explosion(typed, start)
            return Modifier(kind, relation, number, start, scanner.at)
        if kind == "r":
            face = "" if scanner.peek(_SIGNED_NUMBER) or scanner.peek(_RELATION) else "1"
            reason = "Rollers differ on r: use ro to reroll once, or rr to reroll until clear."
            raise scanner.refusal(reason, start, scanner.at, f"ro{face}", f"rr{face}")
        if kind not in CLAMPS and (found := scanner.take(_RELATION)):
            relation = canonical_operator(found[1])
        number = self._number(_SIGNED_NUMBER)
        if number is None:
            raise self._needs_number(kind, start)
        return Modifier(kind, relation, number, start, scanner.at)

    def _number(self, pattern: re.Pattern[str]) -> Node | None:
        found = self._scanner.take(pattern)
        if not found:
            return None
        if found[0] == "(":
            return self._read_brackets()
        number = int(found[0])
        # Bracketed, or the canonical `dF!-1` would be a subtraction.
        return number if number >= 0 else Brackets(Unary("-", -number))

    def _explosion(self, typed: str, start: int) -> tuple[str, Node | None]:
        scanner = self._scanner
        end = scanner.at
        if typed == "x" and (times := scanner.peek(_TIMES)):
            reason = "Does x multiply here, or explode? Use * to multiply, or ! to explode."
            number = times[0].strip()
            raise scanner.refusal(reason, start, times.end(), f"*{number}", f"!{number}")
        if typed.endswith("!") and (equals := scanner.peek(_EQUALS)):
            raise self._condition_or_total(start, equals.end(), typed, end - 1)
        found = scanner.peek(_RELATION)
        if not found:
            return "==", self._number(_NUMBER)
        spaced = found.start(1) > end
        numbered = _CONDITION.match(scanner.plain, found.end())
        if spaced and not numbered:
            return "==", None  # What follows cannot be a condition, so it compares the total.
        if spaced or not numbered:
            condition = "" if canonical_operator(found[1]) == "==" else found[1]
            raise self._condition_or_total(start, found.end(), _ALIASES.get(typed, typed) + condition, end)
        scanner.at = found.end()
        return canonical_operator(found[1]), self._number(_SIGNED_NUMBER)

    def _condition_or_total(self, start: int, end: int, condition: str, dice_end: int) -> NotationError:
        text = self._scanner.text
        rest = text[end:]
        if not _CONDITION.match(rest):
            rest = _WORD.sub(r"(\g<0>)", rest, count=1)
        fixes = [text[:start] + condition + rest, bracketed(text, self._start, dice_end)]
        reason = "Is this the face that explodes, or a comparison of the total?"
        return NotationError(reason, text, start, len(text[:end].rstrip()), fixes)

    def _needs_number(self, kind: str, start: int) -> NotationError:
        scanner = self._scanner
        typed = scanner.text[start : scanner.at]
        reason = f"{kind} needs a number, or a formula in brackets."
        if word := scanner.peek(_WORD):
            name = scanner.text[scanner.at : word.end()]
            return scanner.refusal(reason, start, word.end(), f"{typed}({name})")
        return scanner.refusal(reason, start, scanner.at, f"{typed}1")

    def _check_count(self, modifier: Modifier, earlier: list[Modifier]) -> None:
        if [count.kind for count in earlier] != ([] if modifier.kind == "cs" else ["cs"]):
            reason = "Count successes with one cs, then take off failures with one f, as in 10d10cs>=8f1."
            raise self._scanner.refusal(reason, modifier.start, modifier.end)

    def _after_count(self, modifier: Modifier, count: Modifier) -> NotationError:
        text = self._scanner.text
        swapped = text[modifier.start : modifier.end] + text[count.start : modifier.start]
        reason = "This would change dice that are already counted. Count successes last."
        return self._scanner.refusal(reason, count.start, modifier.end, swapped)


def refuse_count_or_total(scanner: Scanner, term: Term) -> None:
    """Refuse plain dice, just read, that are about to be compared with one of their own faces."""
    if term.number in (None, 0, 1) or not isinstance(term.sides, int):
        return
    target = scanner.peek(_TARGET)
    if not target:
        return
    number = -int(target[3]) if target[2] else int(target[3])
    if term.lowest <= number < term.lowest + term.sides:
        text = scanner.text
        comparison = "".join(text[max(term.end, target.end(1)) : target.end()].split())
        count = f"{text[: term.end]}cs{comparison}{text[term.end : target.end(1)] if target[1] else ''}"
        fixes = [count + text[target.end() :], bracketed(text, term.start, term.end)]
        reason = "Does this count the dice that succeed, or compare their total?"
        raise NotationError(reason, text, term.start, target.end(), fixes)


def bracketed(text: str, start: int, end: int) -> str:
    return f"{text[:start]}({text[start:end]}){text[end:]}"
