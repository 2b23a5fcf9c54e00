"""What a game is made of."""

from rulewright.kit.action import Action, By, action
from rulewright.kit.audience import EVERYONE, REFEREE, Audience
from rulewright.kit.characters import CHARACTERS, Character, Role
from rulewright.kit.inputs import Choice, Number, Several, Switch, Text, Who
from rulewright.kit.odds import Odds, Tone
from rulewright.kit.rulings import Ruling, Rulings, Setting, Source
from rulewright.kit.scene import Scene
from rulewright.kit.state import Shelf, State
from rulewright.kit.system import Panel, System
from rulewright.kit.test import Result, Test, test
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
    "Number",
    "Odds",
    "Panel",
    "Result",
    "Role",
    "Ruling",
    "Rulings",
    "Scene",
    "Setting",
    "Several",
    "Shelf",
    "Source",
    "State",
    "Switch",
    "System",
    "Test",
    "Text",
    "Tone",
    "View",
    "Who",
    "action",
    "test",
]
