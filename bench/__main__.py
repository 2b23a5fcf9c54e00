"""Runs the sections of the benchmark, each of which prints a Markdown table and its verdicts."""

import platform
from importlib.metadata import version

import click

from bench import dice, icon, live_table, tucs, tugs

SECTIONS = {"odds": dice.odds, "rolls": dice.rolls, "start": dice.start, "large": dice.large}
SECTIONS |= {"table": live_table.table, "campaign": live_table.campaign, "neighbours": live_table.neighbours}
SECTIONS |= {"fight": tucs.fight, "forecast": tucs.forecast}
SECTIONS |= {"tugs": tugs.checking}
SECTIONS |= {"icon": icon.teams}
SLOW = {"large"}


@click.command(epilog="Example: make bench ARGS='odds large'")
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sections: tuple[str, ...]) -> None:
    """Measure the SECTIONS named, or all but the slow ones."""
    peers = ", ".join(f"{peer} {version(peer)}" for peer in ("icepool", "dyce", "d20"))
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}; {peers}")
    for name in sections or [name for name in SECTIONS if name not in SLOW]:
        print(f"\n## {name}\n", flush=True)
        SECTIONS[name]()


main()
