"""The lab: who wins a fight, and what a rule change does. It needs no table."""

from rulewright.web.lab.routes import ROUTES

__all__ = ["ROUTES"]
