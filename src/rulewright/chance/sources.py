"""Where faces come from: a random source, or a list that someone typed or stored."""

from collections.abc import Iterable
from os import urandom
from random import Random, SystemRandom

from rulewright.chance.dice import TracedDice
from rulewright.errors import InputError


class RandomDice(TracedDice):
    """Fair dice, from the operating system's random source unless another is given."""

    def __init__(self, source: Random | None = None) -> None:
        TracedDice.__init__(self)  # `super()` would be a twentieth of a whole roll.
        self._source = source

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        if self._source is None and sides <= 256:
            # One call to the system serves every die. Bytes that would favour the low faces are passed over.
            faces: list[int] = []
            fair = 256 - 256 % sides
            while count:
                for byte in urandom(count):
                    if byte < fair:
                        faces.append(lowest + byte % sides)
                        count -= 1
        else:
            source = self._source or SystemRandom()
            faces = [lowest + source.randrange(sides) for _ in range(count)]
        self.faces += faces
        return faces


class NeedsDie(InputError):
    """The given faces ran out. Says which die comes next."""

    def __init__(self, given: int, sides: int, lowest: int) -> None:
        die = f"d{sides}" if lowest == 1 else f"die showing {lowest} to {lowest + sides - 1}"
        super().__init__(f"Too few dice: after the {given} given, roll another {die} and add its face.")
        self.faces = range(lowest, lowest + sides)


class GivenDice(TracedDice):
    """Faces that have already fallen: real dice typed in, or a replay."""

    typed = True

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self._given = list(faces)

    def throw(self, count: int, sides: int, lowest: int = 1) -> list[int]:
        used = len(self.faces)
        faces = self._given[used : used + count]
        highest = lowest + sides - 1
        for place, face in enumerate(faces, used + 1):
            if not lowest <= face <= highest:
                raise InputError(f"Die {place} cannot show {face}: give a face from {lowest} to {highest}.")
        if len(faces) < count:
            raise NeedsDie(len(self._given), sides, lowest)
        self.faces += faces
        return faces

    def finish(self) -> None:
        """Refuse faces that were left over. A roll that needed no dice at all ignores them."""
        used, given = len(self.faces), len(self._given)
        if 0 < used < given:
            raise InputError(
                f"Too many dice: this roll uses {used}, not {given}. Remove the last {given - used}."
            )


def read_faces(text: str) -> list[int]:
    """Faces as people type them: `6,3,5` or `6 3 5`."""
    try:
        return [int(face) for face in text.replace(",", " ").replace(";", " ").split()]
    except ValueError:
        raise InputError(f"Cannot read the dice {text[:40]!r}: type whole numbers, such as 6,3,5.") from None


def choose_dice(faces: Iterable[int] | None = None, seed: int | None = None) -> TracedDice:
    """Real dice if faces are given, repeatable ones for a seed, and otherwise fair ones."""
    if faces is None:
        return RandomDice(None if seed is None else Random(seed))
    if seed is not None:
        raise InputError("Real dice need no seed: give one or the other.")
    return GivenDice(faces)
