"""TUGS: how the time to check a character grows with its setting, and with its cascades."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from bench.tables import header, row, verdict
from rulewright.kit import Origin, Rulings
from rulewright.systems.tugs import SYSTEM, Sheet, appraise, read_setting, write

_RUNS = 9
_DIFFICULTIES = ("easy", "moderate", "hard", "very hard")


def checking() -> None:
    header("Skills in the setting", "Check, reading the setting (ms)", "Check, setting in memory (ms)")
    sheet = Sheet("Someone", "world.toml", skills={f"Skill {n}": 8 for n in range(60)})
    with TemporaryDirectory() as folder:
        cold = _race([_cold(Path(folder), size, sheet) for size in (500, 5000)])
    warm = _race([_warm(size, sheet) for size in (500, 5000)])
    for size, first, again in zip((500, 5000), cold, warm, strict=True):
        row(f"{size:,}", f"{first * 1000:.1f}", f"{again * 1000:.1f}")
    verdict("Ten times the skills, reading the setting", cold[1] / cold[0], most=12)
    verdict("Ten times the skills, setting in memory", warm[1] / warm[0], most=12)

    print()
    header("Cascades of five, all bought", "Ways to open them", "Check (ms)")
    counts = (10, 100, 1000)
    sheets = [Sheet(skills={f"Skill {n}": 8 for n in range(5 * count)}) for count in counts]
    times = _race([_warm(len(each.skills), each) for each in sheets])
    for count, seconds in zip(counts, times, strict=True):
        row(f"{count:,}", f"5^{count}", f"{seconds * 1000:.1f}")
    verdict("Ten times the cascades", times[2] / times[1], most=20)


def _setting(size: int) -> str:
    """Cascades of five that mix the categories, with a prerequisite on every fifth skill."""
    lines = ['system = "tugs"\nkind = "setting"\nname = "Large"\n[points]\ncommon = 900\nfree = 30000']
    lines += ["[attributes]", *(f"A{n} = 10" for n in range(14))]
    lines += ['[secondary]\n"Hit Points" = "A0"\nFocus = "A1 // 3"\n[skills]']
    for n in range(size):
        category, requires = (
            "occupation" if n % 3 else "common",
            f', requires = "Skill {n - 1}"' * (n % 5 == 4),
        )
        fields = f'difficulty = "{_DIFFICULTIES[n % 4]}", category = "{category}", cascade = "List {n // 5}"'
        lines.append(f'"Skill {n}" = {{ attribute = "A{n % 14}", {fields}{requires} }}')
    return "\n".join(lines)


def _cold(folder: Path, size: int, sheet: Sheet) -> Callable[[], bool]:
    """All that `rulewright check` does after it starts. Each run's setting is new, so no cache helps."""
    assert SYSTEM.sheets
    read, text, serial = SYSTEM.sheets.read, write(sheet), iter(range(_RUNS))
    for run in range(_RUNS):
        (folder / f"{size}-{run}").mkdir()
        (folder / f"{size}-{run}" / sheet.setting).write_text(f"{_setting(size)}\n# {run}", encoding="utf-8")
    return lambda: bool(read(text, Origin(Rulings(), folder / f"{size}-{next(serial)}"))[1].to_json()["ok"])


def _warm(size: int, sheet: Sheet) -> Callable[[], bool]:
    setting = read_setting(_setting(size))
    return lambda: bool(appraise(sheet, setting).findings.to_json()["ok"])


def _race(checks: list[Callable[[], bool]]) -> list[float]:
    """Each one's least processor time. They take turns, so that a busy moment slows them alike."""

    def timed(check: Callable[[], bool]) -> float:
        started = process_time()
        if not check():
            raise SystemExit("The benchmark's character is not legal.")
        return process_time() - started

    runs = [[timed(check) for check in checks] for _ in range(_RUNS)]
    return [min(times) for times in zip(*runs, strict=True)]
