"""A player tries something, and the referee answers with its difficulty. It then waits as any roll does."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from rulewright.errors import InputError
from rulewright.kit import (
    CHARACTERS,
    Amount,
    By,
    Character,
    Move,
    MoveKind,
    Scene,
    Several,
    Shelf,
    Slash,
    Switch,
    Test,
    Text,
    View,
    Who,
    action,
    fold,
    read_chat,
)
from rulewright.kit.parameters import Parameter
from rulewright.table import prompts
from rulewright.table.rolls import attempts

MAX_REQUESTS = 10
"""For one character."""
_USAGE = "/test Climbing 5 # up the drainpipe"
_BEFORE_A_DIFFICULTY = re.compile(r"(?:[\s,]+(?:vs\.?|at|against|difficulty))*[\s,]*$", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    """A test that lacks only its difficulty."""

    who: str
    test: str
    using: str
    reason: str
    roll: bool = False
    """Whether to roll as soon as the referee answers."""


REQUESTS = Shelf("table:requests", Request)

RequestId = Annotated[str | None, Text("Request")]


class Pending(NamedTuple):
    """A request, with what its keys refer to."""

    key: str
    request: Request
    who: Character
    test: Test

    @property
    def purpose(self) -> str:
        """What is tried, and why."""
        request = self.request
        return f"{request.reason} ({request.using})" if request.reason else request.using

    @property
    def open(self) -> list[Parameter]:
        """What the referee must say."""
        return [each for each in self.test.parameters if each.input.opposing and each.required]


def pending(view: View) -> list[Pending]:
    """Return the requests that this person may see."""
    return [
        Pending(key, request, who, view.system.test(request.test))
        for key, request in view.state.all(REQUESTS).items()
        if (who := view.state.get(CHARACTERS, request.who))
    ]


def test_for(view: View, who: Character, using: str) -> tuple[Test, str]:
    """Return the first of the game's tests that takes this from a sheet, and its proper name."""
    subject, refusals = view.subject(who), []
    if subject is None:
        raise InputError(f"{who.name} has no sheet to test. Give the numbers instead: More, then Any roll.")
    for test in view.system.tests:
        try:
            return test, test.from_sheet(subject, using, {})[0]
        except InputError as error:
            refusals.append(error)
    raise refusals[0]


def _difficulty_of(test: Test) -> Parameter | None:
    return next((each for each in test.parameters if each.input.opposing), None)


@action("Ask for a difficulty", by=By.ANYONE)
def request(
    scene: Scene,
    who: Annotated[tuple[Character, ...], Several("Who", own=True)],
    using: Annotated[str, Text("Using")],
    reason: Annotated[str, Text("What for", longest=200)] = "",
    roll: Annotated[bool, Switch("Roll as soon as the referee answers")] = False,
) -> None:
    """Ask the referee what a test is up against. Asking again for the same ability replaces the request."""
    for each in who:
        _request(scene, each, using, reason, roll=roll)


def _request(scene: Scene, who: Character, using: str, reason: str, *, roll: bool) -> None:
    test, name = test_for(scene.view, who, using)
    if not test.reflex:
        scene.require_able(who)
    key, asked = f"{who.id}/{fold(name)}", Request(who.id, test.name, name, reason, roll)
    earlier = scene.state.about(REQUESTS, who.id)
    if earlier.get(key) == asked:
        raise InputError(f"The referee has yet to answer {who.name}’s request for {name}.")
    if len(earlier.keys() - {key}) >= MAX_REQUESTS:
        raise InputError(f"{who.name} has {MAX_REQUESTS} requests waiting. Withdraw one first.")
    scene.put(REQUESTS, key, asked, who.played)
    purpose = Pending(key, asked, who, test).purpose
    scene.tell(who.seen, f"{who.name} asks the referee for a difficulty: {purpose}")


def _find(view: View, key: str | None) -> Pending:
    found = [each for each in pending(view) if key in (None, each.key)]
    if not found:
        raise InputError("That request is not waiting. It may have been answered or withdrawn.")
    if len(found) > 1:
        raise InputError("Several requests are waiting. Say which, by its id.")
    return found[0]


@action("Set the difficulty", by=By.REFEREE, name="set-difficulty", rolls=True)
def set_difficulty(
    scene: Scene,
    /,
    request: RequestId = None,
    difficulty: Annotated[str | None, Amount("Difficulty")] = None,
    secret: Annotated[bool, Switch("Secret difficulty")] = False,
    **fields: Any,
) -> None:
    """Answer a request, which rolls it or asks for the roll. It takes the test's own fields too."""
    found = _find(scene.view, request)
    if difficulty is not None and (parameter := _difficulty_of(found.test)):
        fields[parameter.name] = difficulty
    scene.drop(REQUESTS, found.key)
    asked = found.request
    fields |= {"who": (found.who,), "using": asked.using, "reason": asked.reason, "secret": secret}
    if asked.roll:
        next(attempts(scene.view, found.test, **fields)).make(scene)
    else:
        prompts.ask.function(scene, asked.test, **fields)


@action("Withdraw the request", by=By.ANYONE, name="drop-request")
def drop_request(scene: Scene, request: RequestId = None) -> None:
    """Withdraw one's own request or, as the referee, say that no roll is called for."""
    found = _find(scene.view, request)
    scene.drop(REQUESTS, found.key)
    scene.tell(found.who.seen, f"{found.who.name} does not roll {found.request.using} after all.")


def moves(view: View, who: Character) -> Iterator[Move]:
    """Yield the ways to settle a character's requests."""
    for key, each in view.state.about(REQUESTS, who.id).items():
        if view.seat.referee:
            label = f"Set the difficulty of {each.using}"
            yield Move(label, set_difficulty, {"request": key}, kind=MoveKind.ANSWER, needs=("difficulty",))
        yield Move(f"Withdraw the request for {each.using}", drop_request, {"request": key})


def _from_chat(view: View, text: str) -> dict[str, Any]:
    name, said, reason = read_chat(view, text, _USAGE)
    who = Who("Who", own=True).read(name, view)
    test, using, difficulty = _read_test(view, who, said)
    command = {"do": test.name, "who": who.id, "using": using, "reason": reason}
    parameter = _difficulty_of(test)
    if parameter and difficulty:
        return command | {parameter.name: difficulty}
    if difficulty:
        raise InputError(f"{test.title} takes no difficulty. Leave out {difficulty}.")
    return command | {"do": request.name} if parameter and parameter.required else command


def _read_test(view: View, who: Character, said: str) -> tuple[Test, str, str]:
    """Return the test, the ability and the difficulty. The ability takes as many words as it can."""
    words = said.split()
    for count in range(len(words), max(len(words) - 4, 0), -1):
        with suppress(InputError):
            return *test_for(view, who, _without_lead_in(words[:count])), " ".join(words[count:])
    # Nothing fits. This raises the refusal, with a suggestion for what was most likely the ability.
    ability = words[:-1] if words[1:] and words[-1].lstrip("+-−").isdigit() else words
    return *test_for(view, who, _without_lead_in(ability)), ""


def _without_lead_in(words: list[str]) -> str:
    return _BEFORE_A_DIFFICULTY.sub("", " ".join(words)[:200])


ACTIONS = (request, set_difficulty, drop_request)
SLASH = Slash(
    ("/test", "/t"), f"test an ability, as in {_USAGE}. With no difficulty, the referee is asked", _from_chat
)
