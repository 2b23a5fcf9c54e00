import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Puts a book in the working folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="book.twee"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write
