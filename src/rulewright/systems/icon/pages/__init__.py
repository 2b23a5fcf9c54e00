"""What people and programs are shown: panels, templates and style."""
