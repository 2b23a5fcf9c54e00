"""A real server on loopback, on a thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from rulewright.table import Venue
from rulewright.web import server
from rulewright.web.host import Host

HOST_KEY = "the-host-key"


@contextmanager
def serving(venue: Venue, phone_url: str | None = None) -> Iterator[str]:
    with server.listen("127.0.0.1", 0) as listener:
        url, _ = server.urls(listener)
        running = server.create_server(Host(venue, HOST_KEY, phone_url))
        thread = Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield url
        finally:
            running.should_exit = True
            thread.join()
