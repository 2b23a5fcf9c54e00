"""`rulewright serve`."""

import gc
import signal
import webbrowser
from contextlib import suppress
from threading import Thread
from urllib.parse import urlencode

import click

from rulewright.cli.options import data_option, json_option, print_json


@click.command()
@click.option("--lan", is_flag=True, help="Let phones on this network in.")
@click.option("--host", "address", metavar="ADDRESS", help="Listen on this address.  [default: 127.0.0.1]")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8420, show_default=True, help="0 takes any free one."
)
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the host's page.")
@json_option
def serve(
    lan: bool, address: str | None, port: int, data: str | None, no_browser: bool, as_json: bool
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

    for failure in failures():
        click.echo(failure, err=True)
    folder = DataFolder(data)
    with server.listen(address or ("0.0.0.0" if lan else "127.0.0.1"), port) as listener:
        url, phone_url = server.urls(listener)
        with open_host(folder, phone_url) as host:
            link = f"{url}/#{urlencode({'key': host.key})}"
            if as_json:
                print_json({"url": url, "host_link": link, "phone_url": phone_url, "data": str(folder.path)})
            else:
                click.echo(f"Your host link, which is for you alone:\n\n    {link}\n")
                click.echo(_reach(phone_url, lan))
                click.echo(f"Tables are kept in {folder.path}. Ctrl+C stops the server.")
            if not no_browser:
                # A text browser would keep this thread until it was closed.
                Thread(target=webbrowser.open, args=[link], daemon=True).start()
            # uvicorn raises the signal again once it has stopped, which would skip the last backup.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            gc.freeze()  # Or every full collection would pause all tables to look through the imports.
            with suppress(KeyboardInterrupt):
                server.create_server(host).run([listener])


def _reach(phone_url: str | None, lan: bool) -> str:
    if phone_url:
        return f"Phones on this network can reach it at {phone_url}. Each table shows a QR code."
    if lan:
        return "Phones cannot reach it: it is not listening on a network. Join one, and start again."
    return "Phones cannot reach it. To let them in, add --lan (or use make run LAN=1)."
