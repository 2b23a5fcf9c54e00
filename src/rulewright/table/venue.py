"""All of one host's tables."""

from threading import Lock

from rulewright.errors import InputError
from rulewright.kit import EVERYONE, Text
from rulewright.kit.audience import REFEREE_SEAT
from rulewright.kit.characters import SEATS, Seat
from rulewright.kit.names import quoted
from rulewright.kit.registry import find_system
from rulewright.kit.state import Change, Fact
from rulewright.table.store import Charter, Store
from rulewright.table.table import Table, World


class UnknownTable(InputError):
    pass


class Venue:
    def __init__(self, store: Store, world: World | None = None) -> None:
        self.store = store
        self._world = world or World()
        self._open: dict[str, Table] = {}
        self._opening = Lock()

    def create(self, system: object, name: object = None) -> Table:
        game = find_system(Text("The game").read(system or "", None))
        tokens = self._world.tokens
        called = Text("The table’s name").read(name or "", None) or f"An evening of {game.name}"
        charter = Charter(tokens(6), game.id, called, tokens(9), tokens(24), self._world.now())
        referee = Fact(SEATS.dump(Seat(REFEREE_SEAT, "Referee")), EVERYONE)
        self.store.add_table(charter, [Change(SEATS.name, REFEREE_SEAT, None, referee)])
        return self.table(charter.id)

    def table(self, table_id: str) -> Table:
        with self._opening:
            if table_id not in self._open:
                charter = self.store.charter(table_id)
                if charter is None:
                    raise UnknownTable(f"There is no table {quoted(table_id)} here. Check the link.")
                self._open[table_id] = Table(charter, find_system(charter.system), self.store, self._world)
            return self._open[table_id]

    def referee_token(self, table: Table) -> str:
        """A new way into the referee's seat. Earlier ones go on working."""
        token = self._world.tokens(24)
        self.store.add_token(table.charter.id, REFEREE_SEAT, token)
        return token
