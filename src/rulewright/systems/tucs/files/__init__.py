"""Reading and writing cards, and the examples that ship."""
