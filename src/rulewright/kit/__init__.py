"""What a game is made of."""

from rulewright.kit.action import Action, By, action
from rulewright.kit.audience import EVERYONE, REFEREE, Audience
from rulewright.kit.characters import CHARACTERS, Character, Role
from rulewright.kit.document import Entry, Section, filled, inline, read_document, write_document
from rulewright.kit.inputs import Choice, File, Number, Several, Switch, Text, Who
from rulewright.kit.odds import Odds, Tone
from rulewright.kit.problems import Findings, Problem
from rulewright.kit.rulings import Ruling, Rulings, Setting, Source
from rulewright.kit.scene import Scene
from rulewright.kit.sheets import Origin, Sheets, Subject
from rulewright.kit.state import Shelf, State
from rulewright.kit.system import Panel, Slash, System
from rulewright.kit.test import Result, Test, test
from rulewright.kit.tool import Output, Tool, tool
from rulewright.kit.view import View

__all__ = [
    "CHARACTERS",
    "EVERYONE",
    "REFEREE",
    "Action",
    "Audience",
    "By",
    "Character",
    "Choice",
    "Entry",
    "File",
    "Findings",
    "Number",
    "Odds",
    "Origin",
    "Output",
    "Panel",
    "Problem",
    "Result",
    "Role",
    "Ruling",
    "Rulings",
    "Scene",
    "Section",
    "Setting",
    "Several",
    "Sheets",
    "Shelf",
    "Slash",
    "Source",
    "State",
    "Subject",
    "Switch",
    "System",
    "Test",
    "Text",
    "Tone",
    "Tool",
    "View",
    "Who",
    "action",
    "filled",
    "inline",
    "read_document",
    "test",
    "tool",
    "write_document",
]
