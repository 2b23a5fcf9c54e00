"""The game at a table: its shelves, actions, moves, builder and editor."""
