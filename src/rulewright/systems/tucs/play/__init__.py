"""The game at a table: its shelves, actions, moves and tactic."""
