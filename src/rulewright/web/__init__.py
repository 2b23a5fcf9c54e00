"""Routes, live updates and pages."""
