"""A book made ready for paper: numbered sections, with the rule lines as instructions to the reader."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rulewright.books.book import Book, Choice, Counter, End, Go, Line, Prose, Section, Set, Way
from rulewright.books.formula import Formula
from rulewright.books.numbering import number_sections, renumbered_label
from rulewright.books.prose import Paragraph, paragraphs
from rulewright.books.wording import VERDICTS, change, clause, full_stop, is_told, sentence, tests_in
from rulewright.errors import InputError
from rulewright.kit.names import quoted
from rulewright.notation.tree import Term

_POINTS = re.compile(
    r"(?i)\b(?:turn\w*|go|going|back|return|see|section|module|paragraph)\W+(?:(?:to|at)\W+)?$"
)
"""Words after which a bare number reads as a direction."""


class Piece(NamedTuple):
    text: str
    stress: int = 0
    """1 for italic, and 2 for bold."""
    number: int | None = None
    """The section that it links to."""


class Block(NamedTuple):
    kind: Literal["prose", "aside", "rule", "choice", "verdict"]
    pieces: list[Piece]


class Edition:
    def __init__(self, book: Book, seed: int | None) -> None:
        self.book = book
        self._numbers = number_sections(book, seed)
        self._counters = {counter.name: counter for counter in book.rules.counters}
        self.sections = {number: self._section(section) for section, number in self._numbers.items()}

    @property
    def abilities(self) -> list[list[str]]:
        """A table with a column for each character. Its first row is their names."""
        cast = self.book.rules.characters
        used = [name for formula in self._formulas() for name in formula.names if name not in self._counters]
        names = dict.fromkeys([*(name for character in cast for name in character.abilities), *used])
        rows = [
            [name.replace("_", " "), *(str(each.abilities.get(name, 0)) for each in cast)] for name in names
        ]
        return [["Ability", *(character.name for character in cast)], *rows] if cast else []

    @property
    def record(self) -> list[list[str]]:
        """A table of the counters, with a column for the reader's pencil."""
        rows = [_recorded(counter) for counter in self.book.rules.counters]
        return [["Keep track of", "At the start", "Limits", "Now"], *rows] if rows else []

    def how_to_play(self) -> Iterator[Block]:
        rules, formulas = self.book.rules, list(self._formulas())
        advice = ["Read each section from the top. When it sends you to another, go at once."]
        if len(rules.characters) > 1:
            advice.append("First choose a character, whose abilities are below.")
        if any(isinstance(each, Term) for formula in formulas for each in formula.tree.hazards):
            advice.append("A roll such as 2d6 means two six-sided dice, added together.")
        if rules.counters:
            advice.append("Keep your record in pencil. Round down, and stop each number at its limits.")
        if rules.lose_if:
            advice.append(f"After any change to it, you lose at once if {self._if(rules.lose_if)}.")
        yield Block("prose", [Piece(" ".join(advice))])
        for test in tests_in(formulas):
            yield Block("prose", [Piece(f"{test.title}. ", 2), Piece(" ".join(test.help.split()))])
        start = self._numbers[self.book.start]
        yield Block("prose", [Piece("The story begins at "), Piece(str(start), 2, start), Piece(".")])

    def _formulas(self) -> Iterator[Formula]:
        for section in self.book.sections.values():
            yield from section.formulas()
        yield from filter(None, [self.book.rules.lose_if])

    def _section(self, section: Section) -> list[Block]:
        blocks = list(self._blocks(section))
        if section.is_ending:
            # Above anything that sends the reader on to an afterword.
            at = next(
                (at for at, block in enumerate(blocks) if block.kind in ("rule", "choice")), len(blocks)
            )
            blocks.insert(at, Block("verdict", [Piece(VERDICTS[section.outcome or End.END])]))
        return blocks

    def _blocks(self, section: Section) -> Iterator[Block]:
        before: Line | None = None
        # Choices wait for every line to run. On paper they must come after those lines.
        waiting: list[Block] = []
        last_rule = section.rules[-1].line if section.rules else 0
        for line in section.lines:
            if isinstance(line, Prose):
                blocks = [block for paragraph in paragraphs(line) for block in self._prose(paragraph)]
                links = [part for part in line.parts if isinstance(part, Choice)]
                if links and links[0].line < last_rule:
                    yield Block("rule", [Piece("Read to the end of this section before you choose.")])
                yield from blocks
                if not blocks:
                    continue
            elif isinstance(line, Choice) and line.line < last_rule:
                waiting.append(self._choice(line))
            elif isinstance(line, Choice):
                yield self._choice(line)
            else:
                yield self._set(line) if isinstance(line, Set) else self._go(line, before)
            before = line
        yield from waiting

    def _prose(self, paragraph: Paragraph) -> Iterator[Block]:
        if paragraph.is_links:
            yield from (self._choice(span.choice) for span in paragraph.spans if span.choice)
            return
        pieces: list[Piece] = []
        for text, stress, choice in paragraph.spans:
            if choice is None:
                pieces.append(Piece(text, stress))
                continue
            number = self._number(choice)
            label = renumbered_label(choice, number.number or 0)
            if label is None:
                pieces += [Piece(f"{text} (turn to ", stress), number, Piece(")", stress)]
            elif label == number.text and not (pieces and _POINTS.search(pieces[-1].text[-40:])):
                pieces += [Piece("section ", stress), number]
            else:
                pieces.append(number._replace(text=label))
        yield Block("aside" if paragraph.is_aside else "prose", pieces)

    def _choice(self, choice: Choice) -> Block:
        number = self._number(choice)
        label = "" if renumbered_label(choice, 0) else f"{choice.label.rstrip('.:')}: "
        condition = f"if {self._if(choice.condition)}, you may " if choice.condition else ""
        return Block("choice", [Piece(sentence(f"{label}{condition}turn to ")), number, Piece(".")])

    def _go(self, go: Go, before: Line | None) -> Block:
        otherwise = "otherwise, " if isinstance(before, Go) and before.condition else ""
        condition = f"if {self._if(go.condition)}, " if go.condition else ""
        told = is_told(go) and not renumbered_label(go, 0)
        pieces = [Piece(sentence(f"{otherwise}{condition}turn to ")), self._number(go)]
        closing = Piece(f". {full_stop(sentence(go.label))}" if told else ".")
        return Block("rule", [*_titled(go.condition), *pieces, closing])

    def _set(self, rule: Set) -> Block:
        condition = f"if {self._if(rule.condition)}, " if rule.condition else ""
        return Block(
            "rule", [*_titled(rule.condition or rule.value), Piece(sentence(f"{condition}{change(rule)}."))]
        )

    def _if(self, condition: Formula) -> str:
        return clause(condition.tree.root, self._counters)

    def _number(self, way: Way) -> Piece:
        if (target := self.book.follow(way)) is None:
            cause = f"there is no section {quoted(way.target)}" if way.target else "this link is computed"
            raise InputError(f"{self.book.source}:{way.line}: {cause}, so it has no number. Mend the link.")
        return Piece(str(self._numbers[target]), 2, self._numbers[target])


def _titled(formula: Formula | None) -> list[Piece]:
    comment = formula.tree.comment if formula else ""
    return [Piece(f"{full_stop(comment)} ", 2)] if comment else []


def _recorded(counter: Counter) -> list[str]:
    if counter.is_item:
        return [sentence(counter.title), "yes" if counter.start else "no", "", ""]
    return [sentence(counter.title), str(counter.start), f"{counter.least} to {counter.most}", ""]
