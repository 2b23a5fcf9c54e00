"""Reading and writing sheets, and the examples that ship."""
