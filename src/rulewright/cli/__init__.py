"""The `rulewright` command. Each subcommand parses, calls and prints."""

from rulewright.cli.root import main

__all__ = ["main"]
