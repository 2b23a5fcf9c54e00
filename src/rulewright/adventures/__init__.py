"""Adventures: the Markdown file, and the folder or zip of it with its pictures. It needs no table."""
