"""Prints each dependency at the lowest version that pyproject.toml allows, as constraints for pip."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text(encoding="utf-8"))
for dependency in project["project"]["dependencies"]:
    declared = re.match(r"([\w.-]+)(?:\[.*\])?>=([\d.]+)", dependency)
    if not declared:
        raise SystemExit(f"Give {dependency} a lowest version in pyproject.toml, as in name>=1.2.")
    print("==".join(declared.groups()))
