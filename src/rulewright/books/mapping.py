"""A book's map, with each section shaded by the chance of winning from it."""

import html
from collections.abc import Iterator, Mapping

from rulewright.books.book import Book, End, Go, Section, Way
from rulewright.books.printing import print_extra
from rulewright.books.solving import percent
from rulewright.errors import TooMuchWork

Prospects = Mapping[Section, tuple[float, float]]

MAX_DRAWN = 1_000
_RANKED = 150
"""Past this many sections Graphviz is told to hurry, or it would take minutes to untangle the lines."""

# Orange to blue through white, which those who confuse red and green can tell apart.
_HOPELESS, _EVEN, _CERTAIN = (240, 150, 90), (250, 247, 240), (110, 170, 220)
_LONGEST_NAME = 40


def to_dot(book: Book, prospects: Prospects) -> str:
    return "\n".join([*_statements(book, prospects), ""])


def to_svg(book: Book, prospects: Prospects) -> str:
    if len(book.sections) > MAX_DRAWN:
        raise TooMuchWork(f"A map of over {MAX_DRAWN:,} sections is not drawn. Ask for --format dot.")
    graph = print_extra("pygraphviz", "A map as SVG").AGraph(string=to_dot(book, prospects))
    svg: bytes = graph.draw(format="svg", prog="dot")
    return svg.decode()


def _statements(book: Book, prospects: Prospects) -> Iterator[str]:
    key = "Solid lines are choices, and dashed ones are @go."
    if book.has_win:
        key = f"The chance of winning with best play: orange is none, and blue is certain. {key}"
    yield "digraph book {"
    yield f'  graph [label={_quoted(book.title, key)}, labelloc=t, fontname="Helvetica", pad=0.3]'
    if len(book.sections) > _RANKED:
        yield "  graph [nslimit=1, mclimit=0.1, splines=line]"
    yield '  node [shape=box, style="rounded,filled", fillcolor=white, fontname="Helvetica"]'
    yield '  edge [color="#555555"]'
    nodes = {name: f"s{at}" for at, name in enumerate(book.sections, 1)}
    for section in book.sections.values():
        yield f"  {nodes[section.name]} [{', '.join(_attributes(book, section, prospects))}]"
    for section in book.sections.values():
        for target, style in dict.fromkeys((way.target, _style(way)) for way in section.ways):
            if target is not None and target not in nodes:
                nodes[target] = f"s{len(nodes) + 1}"
                label = _quoted(_short(target), "missing")
                yield f'  {nodes[target]} [label={label}, shape=plain, fontcolor="#b00020"]'
            if target is not None:
                yield f"  {nodes[section.name]} -> {nodes[target]}{style}"
    yield "}"


def _attributes(book: Book, section: Section, prospects: Prospects) -> Iterator[str]:
    lines = [_short(section.name)]
    if book.has_win and section in prospects:
        least, most = prospects[section]
        lines.append(section.outcome or " to ".join(dict.fromkeys(map(_rounded, (least, most)))))
        yield f'fillcolor="{":".join(dict.fromkeys(map(_shade, (least, most))))}"'
    elif section.is_ending:
        lines.append(section.outcome or End.END)
    yield f"label={_quoted(*lines)}"
    if section.is_ending:
        yield "peripheries=2"
    if section is book.start:
        yield "penwidth=3"


def _style(way: Way) -> str:
    return " [style=dashed]" if isinstance(way, Go) else ""


def _rounded(chance: float) -> str:
    return percent(1.0 if chance > 1 - 1e-12 else chance)


def _shade(chance: float) -> str:
    end, share = (_CERTAIN if chance > 0.5 else _HOPELESS), abs(2 * chance - 1)
    return "#" + "".join(
        f"{round(mid + (far - mid) * share):02x}" for mid, far in zip(_EVEN, end, strict=True)
    )


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"


def _quoted(*lines: str) -> str:
    """Graphviz gives a meaning to backslashes and to HTML's entities, even in a plain string."""
    escaped = (
        html.escape(line[:500], quote=False).replace("\\", "\\\\").replace('"', '\\"') for line in lines
    )
    return '"' + "\\n".join(escaped) + '"'
