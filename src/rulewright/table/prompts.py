"""The referee asks for a roll, and it waits until the character's player makes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from rulewright.errors import InputError, NotAllowed
from rulewright.kit import (
    CHARACTERS,
    EVERYONE,
    REFEREE,
    Attempt,
    Audience,
    By,
    Character,
    Odds,
    Role,
    Scene,
    Shelf,
    Shown,
    State,
    Test,
    Text,
    View,
    action,
    listed,
)
from rulewright.kit.parameters import Incomplete, Parameter, Parameters
from rulewright.table.rolls import attempts

MAX_PROMPTS = 2000
"""For one table."""


@dataclass(frozen=True)
class Prompt:
    """A roll that has been asked for."""

    who: str
    test: str
    reason: str
    secret: bool
    given: dict[str, Any]
    """The arguments that the player may know."""
    order: int
    using: str = ""
    shown: Shown = Shown.OPENLY
    public: bool = False
    """Whether it was asked for in front of everyone, of someone whose numbers they may all read."""


PROMPTS = Shelf("prompts", Prompt)
SEALED = Shelf("sealed", dict[str, Any])
"""A secret prompt's other arguments, under the same key."""


@dataclass(frozen=True)
class Waiting:
    """A prompt, with what its keys refer to."""

    key: str
    prompt: Prompt
    who: Character
    test: Test

    @property
    def open(self) -> list[Parameter]:
        """What the player has still to say."""
        own = (each for each in self.test.parameters if not each.input.opposing)
        return [each for each in own if each.name not in self.prompt.given]

    def attempt(self, state: State, fields: Mapping[str, object]) -> Attempt:
        """Return the attempt, with any of its own numbers that the player supplies."""
        supplied = self.test.parameters.read_some(fields)
        if fixed := supplied.keys() - {parameter.name for parameter in self.open}:
            raise NotAllowed(f"The referee has set the {min(fixed)} for this roll. Leave it out.")
        arguments = {**supplied, **self.prompt.given, **(state.get(SEALED, self.key) or {})}
        prompt = self.prompt
        return Attempt(
            self.test, self.who, arguments, prompt.reason, prompt.secret, prompt.using, prompt.shown
        )


def waiting(view: View, roller: Character | None = None) -> list[Waiting]:
    """Return the rolls that this person sees waiting, for everyone or for one character."""
    found = view.state.about(PROMPTS, roller.id) if roller else view.state.all(PROMPTS)
    prompts = sorted(found.items(), key=lambda item: item[1].order)
    return [
        Waiting(key, prompt, who, view.system.test(prompt.test))
        for key, prompt in prompts
        if (who := view.state.get(CHARACTERS, prompt.who))
    ]


def _find(view: View, key: str | None) -> Waiting:
    found = [each for each in waiting(view) if key in (None, each.key)]
    if not found:
        raise InputError("That roll is not waiting for you. It may have been made or withdrawn.")
    if len(found) > 1:
        raise InputError("Several rolls are waiting. Say which, by its prompt’s id.")
    return found[0]


def close(scene: Scene, found: Waiting) -> None:
    """Take away a roll that was waiting."""
    scene.drop(PROMPTS, found.key)
    scene.drop(SEALED, found.key)


@action("Ask for a roll", by=By.REFEREE, like=attempts)
def ask(scene: Scene, /, test: object = None, **fields: Any) -> None:
    """Takes `test`, and what that test takes. The player supplies any of their own that is left out."""
    if not fields.get("who"):
        raise InputError("Say who is to roll.")
    system = scene.view.system
    chosen = system.test(str(test)) if test else system.tests[0]
    earlier = sorted(scene.state.all(PROMPTS).values(), key=lambda prompt: prompt.order)
    last_order = {prompt.who: prompt.order for prompt in earlier}
    alike: dict[_Asking, list[str]] = {}
    for count, attempt in enumerate(attempts(scene.view, chosen, **fields), len(earlier) + 1):
        assert attempt.who
        if count > MAX_PROMPTS:
            raise InputError(f"At most {MAX_PROMPTS:,} rolls can wait at once. Withdraw some first.")
        last_order[attempt.who.id] = last_order.get(attempt.who.id, 0) + 1
        asking = _ask(scene, attempt.who, attempt, last_order[attempt.who.id])
        alike.setdefault(asking, []).append(attempt.who.name)
    for asking, names in alike.items():
        scene.tell(asking.seen, f"The referee asks {listed(names)} to roll: {asking.purpose}")
        if asking.against:
            scene.write(asking.known, "note", asking.against)


class _Asking(NamedTuple):
    """How an asking is told. Those that are told alike share their lines."""

    purpose: str
    seen: Audience
    against: str
    known: Audience


def _ask(scene: Scene, who: Character, attempt: Attempt, order: int) -> _Asking:
    test, parameters = attempt.test, attempt.test.parameters
    Parameters.require(attempt.arguments, [it for it in parameters if it.input.opposing])
    opposing = attempt.side(opposing=True)
    given = attempt.side(opposing=False) | ({} if attempt.secret else opposing)
    key = f"{who.id}/{scene.new_id()}"
    seen, known = (who.seen, who.known) if attempt.shown is Shown.OPENLY else (who.played, who.played)
    public = scene.settle(known).public
    prompt = Prompt(
        who.id, test.name, attempt.reason, attempt.secret, given, order, attempt.using, attempt.shown, public
    )
    scene.put(PROMPTS, key, prompt, who.played)
    if attempt.secret:
        scene.put(SEALED, key, opposing, REFEREE)
    if who.role is Role.PARTY and attempt.shown is Shown.OPENLY:
        seen = known = EVERYONE
    return _Asking(attempt.purpose, seen, parameters.describe(opposing), REFEREE if attempt.secret else known)


PromptId = Annotated[str | None, Text("Prompt")]


def _answer_odds(view: View, /, prompt: str | None = None, **fields: object) -> list[Odds]:
    return _chances(view, _find(view, prompt), fields)


def _chances(view: View, found: Waiting, fields: Mapping[str, object]) -> list[Odds]:
    if found.prompt.secret and view.state.get(SEALED, found.key) is None:
        return []
    return found.attempt(view.state, fields).chances(view)


@action("Roll", by=By.ANYONE, rolls=True, odds=_answer_odds)
def answer(scene: Scene, /, prompt: PromptId = None, **fields: object) -> None:
    """Make a roll that was asked for."""
    found = _find(scene.view, prompt)
    found.attempt(scene.state, fields).make(scene)
    close(scene, found)


@action("Withdraw", by=By.REFEREE)
def dismiss(scene: Scene, prompt: PromptId = None) -> None:
    """Withdraw a roll that was asked for."""
    found = _find(scene.view, prompt)
    close(scene, found)
    scene.tell(found.who.played, f"{found.who.name} need not roll after all.")


def odds_of(view: View, found: Waiting) -> Odds | None:
    """The chance of a waiting roll, if this person knows all that it depends on."""
    try:
        return next(iter(_chances(view, found, {})), None)
    except Incomplete:
        return None
