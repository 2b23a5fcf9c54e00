"""ICON at a table: what is kept about each character, and the commands that change it."""
