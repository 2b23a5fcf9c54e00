"""Odds as a bar chart in the terminal. It is plain text, because importing Rich would double the start-up."""

from collections.abc import Sequence
from fractions import Fraction
from shutil import get_terminal_size

import click

from rulewright.notation.report import VIEWS, Report, Row

_COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan")
_EIGHTHS = " ▏▎▍▌▋▊▉"
_PERCENT = 8
_LONGEST_BAR = 48


def chart(report: Report, most_rows: int | None) -> str:
    lines = _one(report, most_rows) if len(report.series) == 1 else _several(report, most_rows)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _one(report: Report, most_rows: int | None) -> list[str]:
    """All three views in figures, and the chosen one as bars."""
    [summary] = report.summaries
    views = {view: report.seen(view).rows(most_rows) for view in VIEWS}
    labels = _labels(views["exactly"])
    room = min(max(get_terminal_size().columns - len(labels[0]) - 3 * (_PERCENT + 2) - 3, 8), _LONGEST_BAR)
    tallest = _tallest(views[report.view])
    heads = (click.style(f"{view.replace('-', ' '):>{_PERCENT}}", bold=view == report.view) for view in VIEWS)
    lines = [click.style(summary.label, bold=True), "", "  ".join([labels[0], *heads])]
    for index, total in enumerate(labels[1:]):
        figures = (f"{rows[index].percents[0]:>{_PERCENT}}" for rows in views.values())
        lines.append(
            "  ".join([total, *figures, _bar(views[report.view][index].chances[0] / tallest, room, 0)])
        )
    return [*lines, "", str(summary).capitalize()]


def _several(report: Report, most_rows: int | None) -> list[str]:
    """The chosen view, in a numbered column for each expression."""
    rows = report.rows(most_rows)
    labels = _labels(rows, report.view.replace("-", " "))
    columns = range(len(report.series))
    room = (get_terminal_size().columns - len(labels[0]) - 1) // len(columns) - _PERCENT - 1
    room = min(max(room, 0), _LONGEST_BAR // 2)
    tallest = _tallest(rows)
    lines = [
        f"{_paint(f'({index + 1})', index)} {summary.label}: {summary}"
        for index, summary in enumerate(report.summaries)
    ]
    lines += [
        "",
        labels[0] + "".join(_paint(f"({n + 1})".rjust(_PERCENT), n) + " " * (room + 1) for n in columns),
    ]
    for total, row in zip(labels[1:], rows, strict=True):
        cells = (f"{row.percents[n]:>{_PERCENT}} {_bar(row.chances[n] / tallest, room, n)}" for n in columns)
        lines.append(total + "".join(cells))
    return lines


def _labels(rows: Sequence[Row], head: str = "total") -> list[str]:
    labels = [head, *(row.label for row in rows)]
    width = max(map(len, labels))
    return [label.rjust(width) for label in labels]


def _tallest(rows: Sequence[Row]) -> Fraction:
    return max(max(row.chances) for row in rows)


def _bar(share: Fraction, room: int, column: int) -> str:
    whole, part = divmod(round(float(share) * room * 8), 8)
    bar = "█" * whole + _EIGHTHS[part].strip()
    return _paint(bar, column) + " " * (room - len(bar))


def _paint(text: str, column: int) -> str:
    return click.style(text, fg=_COLOURS[column % len(_COLOURS)]) if text else ""
