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
_TOKEN = re.compile(r"\d+|[^\W\d]+|.", re.DOTALL)
_VALUE = re.compile(r'\d+|"[^"\n]*"|(?<== ).+')


def survives(use, seeds, count):
    """Assert that `use` accepts each seed, and raises nothing but `InputError` for `count` mutants."""
    for text in seeds:
        use(text)
    refused = 0
    for text in mutants(seeds, count):
        try:
            use(text)
        except InputError:
            refused += 1
        except Exception as fault:
            fault.add_note(f"The input was {text!a}")
            raise
    assert refused, "No mutant was spoilt enough to refuse."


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
