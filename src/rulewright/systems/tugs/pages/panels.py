"""The list of panels."""

from rulewright.kit import Panel
from rulewright.systems.tugs.pages.builder import create_panel
from rulewright.systems.tugs.pages.editor import setting_panel, welcome_panel

PANELS = (
    Panel("welcome", "Choose a setting", welcome_panel, place="stage"),
    Panel("create", "Create", create_panel, place="builder"),
    Panel("setting", "Setting", setting_panel),
)
