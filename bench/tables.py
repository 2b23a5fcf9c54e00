"""How the benchmark prints."""


def header(*cells: str) -> None:
    row(*cells)
    row("---", *["---:"] * (len(cells) - 1))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def verdict(what: str, measured: float, *, least: float | None = None, most: float | None = None) -> None:
    """A figure beside its target. A miss is reported and is not an error, since machines differ."""
    met = (least is None or measured >= least) and (most is None or measured <= most)
    target = f"at least {least:,}" if most is None else f"at most {most:,}"
    print(f"\n{what}: {measured:,.1f} (target {target}: {'met' if met else 'MISSED'})", flush=True)
