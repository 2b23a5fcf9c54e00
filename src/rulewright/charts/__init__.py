"""Charts of chances, as SVG. They have no styles, so a page with a strict policy can inline and recolour one.

Every mark is a figure at its true place and height. Nothing is gathered into ranges or smoothed.
"""

from rulewright.charts.sweep import Baseline, Series, sweep_svg

__all__ = ["Baseline", "Series", "sweep_svg"]
