"""Odds that people can read: what the terminal, the odds page, CSV and SVG all share."""

from rulewright.notation.report.chart import heights, to_svg
from rulewright.notation.report.figures import Summary, short_fraction
from rulewright.notation.report.spreadsheet import to_csv
from rulewright.notation.report.table import VIEWS, Report, Row, View

__all__ = ["VIEWS", "Report", "Row", "Summary", "View", "heights", "short_fraction", "to_csv", "to_svg"]
