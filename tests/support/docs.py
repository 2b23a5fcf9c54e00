"""The generated parts of the docs. `python tests/support/docs.py` writes them afresh."""

import re
from pathlib import Path

from rulewright.kit import Setting
from rulewright.kit.registry import find_system

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def rulings_table(game):
    rows = ["| Ruling | Source | What the table does |", "|---|---|---|"]
    for ruling in find_system(game).rulings:
        wording = f"{ruling.wording} {ruling.choices}" if isinstance(ruling, Setting) else ruling.wording
        rows.append(f"| `{ruling.id}` | {ruling.source} | {wording.replace('|', '&#124;')} |")
    return "\n".join(rows)


def regenerated(page):
    return re.sub(
        r"(?<=<!-- rulings -->\n).*?(?=<!-- /rulings -->)",
        lambda _: rulings_table(page.stem) + "\n",
        page.read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    for page in PAGES:
        if (text := regenerated(page)) != page.read_text(encoding="utf-8"):
            page.write_text(text, encoding="utf-8")
