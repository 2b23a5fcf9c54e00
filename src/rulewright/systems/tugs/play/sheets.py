"""Reading a sheet at a table, which has its own setting and opens no file."""

from dataclasses import replace

from rulewright import InputError
from rulewright.kit import Character, Findings, Origin, Places, Problem, View, fold, read_document
from rulewright.systems.tugs.files.library import ships
from rulewright.systems.tugs.files.reading import REFERENCE, check_sheet, read_file
from rulewright.systems.tugs.files.setting_reader import is_setting
from rulewright.systems.tugs.play.shelves import SHEETS, is_fighting, is_struck, setting_at_table
from rulewright.systems.tugs.rules.creation import overreach
from rulewright.systems.tugs.rules.sheet import Sheet


def read(text: str, origin: Origin) -> tuple[Sheet | None, Findings]:
    """Read and check a sheet. At a table, also refuse what a player may not give themself."""
    view = origin.view
    if view is None:
        return read_file(text, origin)
    if origin.who:
        require_no_fight(view, origin.who)
    root = read_document(text, Findings())
    if is_setting(root):
        raise InputError("That is a setting, not a character. The referee puts it in under Setting.")
    setting = setting_at_table(view.state, root.get("setting", REFERENCE) or "")
    sheet, findings = check_sheet(root, setting, origin.rulings)
    if findings.problems and ships(sheet.setting) and fold(sheet.setting) != fold(setting.name):
        message = f"This sheet is for {sheet.setting}, and the table plays {setting.name}."
        findings.problems.append(Problem("setting", message, "setting"))
    if not view.seat.referee:
        before = view.state.get(SHEETS, origin.who.id) if origin.who else None
        findings.problems += overreach(sheet, before, setting)
    findings.problems = Places(root).locate(findings.problems)
    return replace(sheet, setting=setting.name), findings


def require_no_fight(view: View, who: Character) -> None:
    """Refuse a player a new sheet for a character who is fighting."""
    busy = is_fighting(view.state, who) or is_struck(view.state, who)
    if busy and not view.seat.referee:
        raise InputError(f"{who.name} is in a fight. Change the sheet when it is over, or ask the referee.")
