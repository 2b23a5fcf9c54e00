"""Every game has one shape, and uses only what a plug-in may."""

import ast
import inspect
from functools import cached_property
from importlib import import_module
from types import FunctionType

import pytest
from support.docs import ROOT

SYSTEMS = ROOT / "src/rulewright/systems"
GAMES = sorted(path.parent for path in SYSTEMS.glob("*/rules"))
LANTERN = ROOT / "examples/lantern/rulewright_lantern"
PUBLIC = ("rulewright", "rulewright.chance", "rulewright.kit")
LIKE_JOBS = (
    "rules/checks.py rules/combat.py rules/health.py rules/rulings.py rules/sheet.py "
    "files/reading.py files/writing.py files/examples files/scripts "
    "play/shelves.py play/checks.py play/health.py play/moves.py "
    "pages/panels.py pages/summary.py pages/templates pages/static"
)
OF_A_TABLE = {"Scene", "Shelf", "State", "View", "action"}
METHODS = (FunctionType, property, cached_property, classmethod)


def each_game(*more):
    return pytest.mark.parametrize("game", [*GAMES, *more], ids=lambda path: path.name)


def nodes(folder):
    for file in sorted(folder.rglob("*.py")):
        yield from ((file, node) for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))))


def imports(folder):
    """Yield each module that is imported from, with the name that is taken."""
    for _, node in nodes(folder):
        if isinstance(node, ast.ImportFrom):
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)


@each_game()
def test_like_jobs_have_like_names_and_the_tests_mirror_them(game):
    assert [path for path in LIKE_JOBS.split() if not (game / path).exists()] == []
    assert [path.name for path in game.glob("*.py")] == ["__init__.py"]
    tests = ROOT / "tests/systems" / game.name
    assert {path.parent.name for path in tests.rglob("test_*.py")} <= {"rules", "files", "play", "pages"}


@each_game(LANTERN)
def test_a_game_imports_only_what_is_exported(game):
    own = f"rulewright.systems.{game.name}"
    private = {
        (module, name)
        for module, name in imports(game)
        if module.partition(".")[0] == "rulewright" and not module.startswith(own)
        if module not in PUBLIC or name not in import_module(module).__all__
    }
    assert private == set()


@each_game()
def test_rules_know_nothing_of_a_table(game):
    assert {name for _, name in imports(game / "rules")} & OF_A_TABLE == set()


@each_game(LANTERN)
def test_no_action_has_a_second_function_for_its_odds(game):
    calls = ((file, node) for file, node in nodes(game) if isinstance(node, ast.Call))
    actions = ((file, call) for file, call in calls if getattr(call.func, "id", "") == "action")
    assert [file.name for file, call in actions if any(it.arg == "odds" for it in call.keywords)] == []


def undocumented(parent, path):
    for node in parent.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
            if not ast.get_docstring(node):
                yield f"{path} {node.name}"
            if isinstance(node, ast.ClassDef):
                yield from undocumented(node, f"{path} {node.name}")


@each_game()
def test_every_public_name_has_a_docstring(game):
    modules = ((file, node) for file, node in nodes(game) if isinstance(node, ast.Module))
    assert [name for file, node in modules for name in undocumented(node, file.relative_to(game))] == []


def test_lantern_stays_short():
    files = [*LANTERN.glob("*.py"), *LANTERN.glob("templates/*")]
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files) < 150


@pytest.mark.parametrize("package", [*PUBLIC, "rulewright.gamebooks", "rulewright.testing"])
def test_every_exported_function_class_and_method_has_a_docstring(package):
    module = import_module(package)
    exported = {name: getattr(module, name) for name in module.__all__}
    members = {
        f"{name}.{member}": getattr(value, member)
        for name, value in exported.items()
        if inspect.isclass(value)
        for member, attribute in vars(value).items()
        if not member.startswith("_") and isinstance(attribute, METHODS) and member not in fields_of(value)
    }
    documentable = {
        name: it for name, it in exported.items() if inspect.isclass(it) or inspect.isfunction(it)
    }
    # A dataclass with no docstring is given its signature as one.
    docs = {name: inspect.getdoc(value) or f"{name}(" for name, value in (documentable | members).items()}
    assert [name for name, doc in docs.items() if doc.startswith(f"{name}(")] == []


def fields_of(kind):
    return getattr(kind, "__dataclass_fields__", ())
