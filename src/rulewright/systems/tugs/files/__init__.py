"""Reading and writing sheets and settings, and the examples that ship."""
