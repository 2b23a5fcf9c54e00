"""TIME LORD's panels, for the two jobs that no move does."""

from rulewright.kit import Panel
from rulewright.systems.timelord.pages.builder import create_panel

PANELS = (
    Panel("create", "Create", create_panel, place="builder", lists_ready_made=True),
    Panel("declare", "Any declaration", lambda view: {}),
)
