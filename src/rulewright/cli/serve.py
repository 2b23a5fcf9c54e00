"""`rulewright serve`."""

import gc
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from threading import Thread
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import click

from rulewright.cli.options import data_option, json_option, print_json
from rulewright.cli.stopping import stopping_cleanly
from rulewright.errors import InputError

if TYPE_CHECKING:
    from rulewright.web.bridge import Bridge
    from rulewright.web.host import Host


@click.command()
@click.option("--lan", is_flag=True, help="Let phones on this network in.")
@click.option("--host", "address", metavar="ADDRESS", help="Listen on this address.  [default: 127.0.0.1]")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8420, show_default=True, help="0 takes any free one."
)
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the host's page.")
@click.option(
    "--discord", is_flag=True, help="Run a Discord bot, whose token is in RULEWRIGHT_DISCORD_TOKEN."
)
@json_option
def serve(
    lan: bool,
    address: str | None,
    port: int,
    data: str | None,
    no_browser: bool,
    discord: bool,
    as_json: bool,
) -> None:
    """Host live tables until Ctrl+C.

    \b
    Example:
      rulewright serve --lan
    """
    from rulewright.kit.registry import failures
    from rulewright.table.folder import DataFolder
    from rulewright.web import server
    from rulewright.web.host import open_host

    bot = _discord_bot() if discord else None
    for failure in failures():
        click.echo(failure, err=True)
    folder = DataFolder(data)
    with server.listen(address or ("0.0.0.0" if lan else "127.0.0.1"), port) as listener:
        url, networks = server.urls(listener)
        with stopping_cleanly(), open_host(folder, networks) as host:
            link = f"{url}/#{urlencode({'key': host.key})}"
            if as_json:
                others = [network.url for network in host.other_networks]
                phones = {"phone_url": host.phone_url, "other_phone_urls": others}
                print_json({"url": url, "host_link": link, **phones, "data": str(folder.path)})
            else:
                click.echo(f"Your host link, which is for you alone:\n\n    {link}\n")
                click.echo(_reach(host, lan))
                click.echo(f"Tables are kept in {folder.path}. Ctrl+C stops the server.")
                if bot:
                    click.echo("To tie a Discord channel to a table, open its More, Seats, Play on Discord.")
            if not no_browser:
                # A text browser would keep this thread until it was closed.
                Thread(target=webbrowser.open, args=[link], daemon=True).start()
            gc.freeze()  # Or every full collection would pause all tables to look through the imports.
            server.create_server(replace(host, discord=bot and bot(host))).run([listener])


def _discord_bot() -> Callable[["Host"], "Bridge"]:
    """Return what makes a host's bot, or refuse if it could not run."""
    from rulewright.discord.bot_token import take_token

    token = take_token()
    if not find_spec("discord"):
        raise InputError("--discord needs the discord extra: pip install 'rulewright[discord]'")
    from rulewright.discord.service import Service

    return partial(Service, token)


def _reach(host: "Host", lan: bool) -> str:
    if host.phone_url:
        lines = [f"Phones on this network can reach it at {host.phone_url}. Each table shows a QR code."]
        lines += [f"  If they are on {each.name} instead: {each.url}" for each in host.other_networks]
        return "\n".join(lines)
    if lan:
        return "Phones cannot reach it: it is not listening on a network. Join one, and start again."
    return "Phones cannot reach it. To let them in, add --lan (or use make run LAN=1)."
