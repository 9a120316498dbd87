import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """The examples write files."""
    monkeypatch.chdir(tmp_path)
