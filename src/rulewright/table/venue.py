"""All of one host's tables."""

from collections.abc import Iterable
from dataclasses import replace
from threading import Lock

from rulewright.errors import InputError
from rulewright.kit import State, Text
from rulewright.kit.names import quoted
from rulewright.kit.registry import find_system
from rulewright.table import seating
from rulewright.table.events import Event
from rulewright.table.store import Charter, Store
from rulewright.table.table import Table
from rulewright.table.world import World


class UnknownTable(InputError):
    pass


class Venue:
    def __init__(self, store: Store, world: World | None = None) -> None:
        self.store = store
        self._open: dict[str, Table] = {}
        self._world = world or World()
        self._opening = Lock()
        self._adopting = Lock()

    def create(self, system: object, name: object = None) -> Table:
        game = find_system(Text("The game").read(system or "", None))
        tokens = self._world.tokens
        called = Text("The table’s name").read(name or "", None) or f"An evening of {game.name}"
        charter = Charter(tokens(6), game.id, called, tokens(24), self._world.now())
        self.store.add_table(charter, seating.first_state(self._world))
        return self.table(charter.id)

    def adopt(self, charter: Charter, state: State, log: Iterable[Event | str]) -> Table:
        """Take in a table from elsewhere. It keeps its id, and so its links, unless that table is here."""
        with self._adopting:
            if self.store.charter(charter.id):
                charter = replace(charter, id=self._world.tokens(6), name=f"{charter.name[:69]} (imported)")
            self.store.add_table(charter, state, log)
        return self.table(charter.id)

    def table(self, table_id: str) -> Table:
        with self._opening:
            if table_id not in self._open:
                charter = self.store.charter(table_id)
                if charter is None:
                    raise UnknownTable(f"There is no table {quoted(table_id)} here. Check the link.")
                self._open[table_id] = Table(charter, find_system(charter.system), self.store, self._world)
            return self._open[table_id]
