"""What an action works on. It gathers changes and lines, and nothing counts unless the action ends well."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from itertools import count
from typing import Any, TypeVar

from rulewright.chance import Dice, TracedDice
from rulewright.errors import InputError
from rulewright.kit.audience import EVERYONE, Audience
from rulewright.kit.chances import Chance
from rulewright.kit.characters import Character, Role, settle
from rulewright.kit.lines import Kind, Line, trace_lines
from rulewright.kit.odds import Odds, Tone, wording
from rulewright.kit.rulings import Ruling
from rulewright.kit.state import Change, Fact, Shelf, State
from rulewright.kit.view import View

T = TypeVar("T")
Outcome = TypeVar("Outcome", bound=str)


@dataclass(frozen=True)
class Decision:
    """An outcome that the referee may overrule."""

    outcome: str
    options: tuple[str, ...]
    """Empty if it may be any whole number."""
    line: int
    """Where in the action's lines it was made."""


class Scene:
    """One action in progress: the facts as it has left them, its dice, and its lines for the log."""

    def __init__(self, state: State, view: View, dice: TracedDice, event: str, at: str) -> None:
        self.state = state
        """The whole truth, with this action's changes so far. An error message must not repeat from it."""
        self.view = view
        """What the sender could see when they acted."""
        self.rulings = view.rulings
        self.dice = dice
        self.event = event
        self.at = at
        self.decisions: list[Decision] = []
        self.outcomes: dict[str, str] = {}
        """What came of each `roll`, by its label."""
        self.forced: Mapping[int, str] = {}
        self.lines: list[Line] = []
        self._before = state
        self._touched: dict[tuple[str, str], None] = {}
        self._ids = (blake2b(f"{event}/{n}".encode(), digest_size=6).hexdigest() for n in count())

    def new_id(self) -> str:
        """Return a fresh id, made from the event's own. A counter's gaps would betray hidden things."""
        return next(self._ids)

    def put(self, shelf: Shelf[T], key: str, value: T, audience: Audience) -> None:
        """Store a fact, for an audience to see."""
        self.set_fact(shelf.name, key, Fact(shelf.dump(value), audience))

    def drop(self, shelf: Shelf[Any], key: str) -> None:
        """Remove a fact, if it is there."""
        self.set_fact(shelf.name, key, None)

    def forget(self, character: Character) -> None:
        """Drop every fact about a character, on whatever shelf."""
        for shelf, key, _ in self.state:
            if key.partition("/")[0] == character.id:
                self.set_fact(shelf, key, None)

    def set_fact(self, shelf: str, key: str, fact: Fact | None) -> None:
        """Store or remove a fact that is already JSON, as undo does."""
        self._touched[shelf, key] = None
        self.state = self.state.amended(shelf, key, fact)

    @property
    def changes(self) -> list[Change]:
        """Each fact that differs from what it was before the action."""
        changes = (Change(*at, self._before.fact(*at), self.state.fact(*at)) for at in self._touched)
        return [change for change in changes if change.before != change.after]

    def open_to_all(self, audience: Audience) -> bool:
        """Return whether an audience is the whole table just now."""
        return self.settle(audience).public

    def among(self, *audiences: Audience) -> Audience:
        """Return those who are in every one of these, for a line about several characters."""
        limits = [each.groups for each in map(self.settle, audiences) if not each.public]
        return Audience(frozenset.intersection(*limits)) if limits else EVERYONE

    def settle(self, audience: Audience) -> Audience:
        """Return the seats that an audience means just now."""
        return settle(audience, self.state)

    def write(self, audience: Audience, kind: Kind, text: str, **details: Any) -> None:
        """Add a line of any kind to the log."""
        self.lines.append(Line(self.settle(audience), kind, text, details))

    def announce(self, who: Character, audience: Audience, text: str, **details: Any) -> None:
        """Add the title of a character's roll. The result takes its colour, and is good for its side.

        With `minor=True`, as for initiative, a page gives it less room.
        """
        self.write(audience, "title", text, who=who.id, foe=who.role is not Role.PARTY, **details)

    def tell(
        self, audience: Audience, text: str, ruling: Ruling | None = None, *, brief: str | None = None
    ) -> None:
        """Add a sentence to the story, saying which ruling it leaned on.

        With `brief`, a page folds it into the roll before it, and adds just those words to the result.
        Give that only if all who read the sentence can read the roll's title.
        """
        details = {"ruling": ruling and ruling.id, "brief": brief}
        self.write(audience, "story", text, **{name: it for name, it in details.items() if it is not None})

    def roll(
        self,
        chance: Chance[Outcome],
        *,
        seen: Audience,
        secret: Audience,
        known: Audience | None = None,
        worded: Mapping[Outcome, str] | None = None,
        texts: Mapping[Outcome, str] | None = None,
    ) -> Outcome:
        """Roll a chance, log its dice and outcome, and return the outcome that stands after any overruling.

        `secret` is who may know what the roll is up against, and so who may see its odds. `known` is who may
        read its other notes, if not all who have `seen` it. `worded` gives the log other names for outcomes,
        and `texts` words to show in place of those names.
        """
        with self.rolling(seen=seen, known=known or seen, secret=secret) as dice:
            rolled = chance.roll(dice)
        words = {outcome: (worded or {}).get(outcome, outcome) for outcome in chance.tones}
        tones = {words[it]: tone for it, tone in chance.tones.items()}
        logged = self.decide(
            seen, words[rolled], tones, {words[it]: text for it, text in (texts or {}).items()}
        )
        standing = next(outcome for outcome, word in words.items() if word == logged)
        self.outcomes[chance.label] = standing
        return standing

    def expect(self, odds: Iterable[Odds]) -> None:
        """Give the odds of rolls that come later, or of several at once. Call it before any die falls.

        Only a preview reads them, so pass a generator and play pays nothing.
        """

    def refuse_for_now(self, message: str) -> None:
        """Refuse an action whose moment has not come. A preview goes on, to show its odds ahead of time."""
        raise InputError(message)

    def require_able(self, who: Character) -> None:
        """Refuse, for now, a character whom the game's `System.hindrance` says cannot act."""
        if reason := self.view.system.hindrance(self.state, who):
            self.refuse_for_now(f"{who.name} is {reason}, and cannot act.")

    def decide(
        self,
        audience: Audience,
        outcome: Outcome,
        tones: Mapping[Outcome, Tone],
        texts: Mapping[Outcome, str] | None = None,
    ) -> Outcome:
        """Log an outcome that the referee may overrule, and return the one that stands. Act on that one.

        Overruling plays the action again with the same dice, and changes only what this returns. `texts`
        gives the log words to show for outcomes, in place of their names.
        """
        options = {str(option): option for option in tones}
        standing = options.get(self.overrule(str(outcome), tuple(options)), outcome)
        self.conclude(audience, str(standing), tones[standing], (texts or {}).get(standing))
        if standing != outcome:
            self.write(audience, "note", f"The referee overrules the dice, which said: {wording(outcome)}.")
        return standing

    def overrule(self, outcome: str, options: tuple[str, ...]) -> str:
        """Note a decision, and return what the referee has forced it to be, if anything."""
        forced = self.forced.get(len(self.decisions), outcome)
        standing = forced if forced in options or not options else outcome
        self.decisions.append(Decision(standing, options, len(self.lines)))
        return standing

    def conclude(self, audience: Audience, outcome: str, tone: Tone, text: str | None = None) -> None:
        """Log a result that is not a choice among outcomes. For one that is, use `decide`."""
        self.write(audience, "outcome", text or wording(outcome), outcome=str(outcome), tone=str(tone))

    @contextmanager
    def rolling(self, *, seen: Audience, known: Audience, secret: Audience) -> Iterator[Dice]:
        """Give dice whose trace is logged: faces to `seen`, open notes to `known`, the rest to `secret`."""
        seen, known, secret = map(self.settle, (seen, known, secret))
        self.dice.trace.clear()
        self.dice.veiled = secret != seen and self.view.system.veils(self.rulings)
        yield self.dice
        self.lines += trace_lines(self.dice.trace, seen=seen, known=known, secret=secret, typed=self.typed)

    @property
    def typed(self) -> bool:
        """Whether the faces came from real dice."""
        return self.dice.typed
