"""A report as CSV."""

import csv
from decimal import Context
from io import StringIO

from rulewright.notation.report.table import Report


def to_csv(report: Report) -> str:
    """A row for every total and a column for each roll, in decimals: `1/6` would be read as a date."""
    digits = Context(prec=15)
    out = StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow([report.view.replace("-", " "), *(inert(label) for label, _ in report.series)])
    denominators = [odds.denominator for _, odds in report.series]
    for total, weights in report.weights():
        cell = total if total.denominator == 1 else digits.divide(total.numerator, total.denominator)
        writer.writerow([cell, *map(digits.divide, weights, denominators)])
    unresolved = [odds.unresolved for _, odds in report.series]
    if any(unresolved):
        writer.writerow(
            ["unresolved", *(digits.divide(each.numerator, each.denominator) for each in unresolved)]
        )
    return out.getvalue()


def inert(label: str) -> str:
    """A label that no spreadsheet takes for a formula, whether it splits cells on commas or semicolons."""
    label = " ".join(label.replace(";", ",").split())
    return f"'{label}" if label.startswith(("=", "+", "-", "@")) else label
