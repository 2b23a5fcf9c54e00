"""How far each seat has read. A mark is a row of its own, so that no command, view or undo meets it."""

from rulewright.table.database import Database

_SEQ = "ifnull((SELECT seq FROM log WHERE table_id = ?1 AND id = ?3), 0)"


class ReadMarks:
    """One table's marks. Any thread may use it."""

    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table = database, table

    def get(self, seat: str) -> str | None:
        """Return the id of the last event that a seat has read: "" at the start, or None with no mark."""
        query = "SELECT ifnull(log.id, '') FROM read_marks LEFT JOIN log USING (table_id, seq)"
        rows = self._database.read(f"{query} WHERE table_id = ? AND seat = ?", self._table, seat)
        return rows[0][0] if rows else None

    def advance(self, seat: str, event: str) -> None:
        """Move a mark on to an event. It never moves back, however late a second device reports."""
        values = (self._table, seat, event)
        further = f"SELECT 1 FROM read_marks WHERE table_id = ?1 AND seat = ?2 AND seq >= {_SEQ}"
        if not self._database.read(further, *values):
            put = f"REPLACE INTO read_marks SELECT ?1, ?2, {_SEQ} WHERE NOT EXISTS ({further})"
            self._database.write([(put, values)])
