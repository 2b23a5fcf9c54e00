"""A small mutation fuzzer: good input, spoilt in the ways that tend to break a reader."""

import re
from random import Random

from rulewright import InputError

MARKS = (
    *" \t\n\r\v\0\x1b\x85\u00a0\u2028\ufeff\ud800\"'“”\\#=:;,.()[]{}<>|*/+-−–_@!%&?`²٣İßſ🎲",
    *('"""', "'''", "[[", "]]", "::", "->", "<<", ">>", "<!", "<![", "&#", "\\u0000", "\\e", "\\n", '""'),
)
VALUES = (
    *("0", "1", "2", "-1", "20", "99", "1000", "10000", "1000000", "1.5", "0.0", "1/0", "1e400", "nan"),
    *("true", "2000-01-01", "07:32:00", "[]", "{}", "[[]]", "[1, 2]", "{a = 1}", "[{}]", '""', '" "', '"-"'),
    *("d6!", "0d6", "d6/2", "d6-9", "9" * 19, "9" * 320, "9" * 4400, "0x" + "f" * 4000, "x" * 300),
    "{" + "b." * 1200 + "b = 1}",
)
_SHAPES = (
    ("N", "N", "0.5", "0." + "0" * 320 + "1", "dNM", "dFM", "d%M"),
    ("NdNM", "NdNM", "Nd6M", "d6M", "NdFM"),
    ("(X)d(X)M", "{X, X}", "{X, X}kh1", "{X, X}dl1", "{X, X}klN", "{X, X}cs>N"),
    ("-(X)", "abs(X)", "floor(X)", "ceil(X)", "round(X)", "not (X)", "min(X, X)", "max(X, X)"),
    tuple(f"(X) {sign} (X)" for sign in ("+", "-", "*", "*", "/", "//", ">=", "==", "and", "or")),
)
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)
_VALUE = re.compile(r'\d+|"[^"\n]*"|(?<== ).+')


def survives(use, seeds, count):
    """Assert that `use` accepts each seed, and raises nothing but `InputError` for `count` mutants."""
    for text in seeds:
        use(text)
    assert refusals(use, mutants(seeds, count)), "No mutant was spoilt enough to refuse."


def refusals(use, texts):
    """Return how many of the texts `use` refuses. Any other error is raised, with the text."""
    refused = 0
    for text in texts:
        try:
            use(text)
        except InputError:
            refused += 1
        except Exception as fault:
            fault.add_note(f"The input was {text!a}")
            raise
    return refused


def mutants(seeds, count, seed=0):
    """Yield `count` texts, each a few changes away from one of `seeds`, and the same on every run."""
    random = Random(seed)
    words = sorted({word for text in seeds for word in _TOKEN.findall(text)})
    lines = [line for text in seeds for line in text.splitlines(keepends=True)]
    for _ in range(count):
        text = random.choice(seeds)
        for _ in range(random.choice((1, 1, 1, 2, 2, 4))):
            text = _mutated(text or " ", random, words, lines)
        yield text


def _mutated(text, random, words, lines):
    def place(pattern):
        return random.choice([found.span() for found in re.finditer(pattern, text)] or [(0, 0)])

    start, end = place(_TOKEN)
    match random.randrange(10):
        case 0:
            end, new = start, random.choice(MARKS)
        case 1:
            new = random.choice(("", random.choice(MARKS), random.choice(VALUES)))
        case 2:
            new = random.choice(words)
        case 3:
            end, new = start, random.choice(words)
        case 4 | 5:
            (start, end), new = place(_VALUE), random.choice(VALUES)
        case 6:
            (start, end), new = place(".+\n?"), random.choice(("", random.choice(lines)))
        case 7:
            start = end = place(".+\n?")[1]
            new = random.choice(lines)
        case 8:
            end += random.randrange(12)
            new = text[start:end] * random.choice((0, 2, 3, 60))
        case _:
            end, new = random.choice((end, len(text))), ""
    return text[:start] + new + text[end:]


def expressions(count, seed=0, names=()):
    """Yield expressions that are well formed, but mix their parts and sizes as no one would."""
    writer = _Writer(Random(seed), names)
    for _ in range(count):
        yield writer.part(writer.random.choice((0, 1, 1, 2, 3)))


class _Writer:
    def __init__(self, random, names):
        self.random = random
        self.small = ("0", "1", "1", "2", "2", "3", "4", "6", "10", *(f"({name})" for name in names))

    def number(self):
        strange = ("100", "9999", "1000000", "(-1)", "(1/2)", "9" * 19, "9" * 320)
        return self.random.choice(self.small if self.random.random() < 0.85 else strange)

    def modifiers(self):
        kinds = "! ! !! !p !>=N !!<N !pN roN rr<N rr>N khN klN dhN dlN minN maxN cs>=N cs<N cs>NfN"
        chosen = "".join(self.random.choices(kinds.split(), k=self.random.choice((0, 0, 1, 1, 2, 3))))
        return re.sub("N", lambda _: self.number(), chosen)

    def part(self, depth):
        """Return one of the shapes, with a number for each N, modifiers for M, and smaller parts for X."""
        shape = self.random.choice(self.random.choice(_SHAPES if depth else _SHAPES[:2]))
        fill = {"N": self.number, "M": self.modifiers, "X": lambda: self.part(depth - 1)}
        return re.sub("[NMX]", lambda letter: fill[letter[0]](), shape)
