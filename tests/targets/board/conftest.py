import pytest


@pytest.fixture(autouse=True)
def _fresh_erase_counts(tmp_path, monkeypatch):
    monkeypatch.setenv("DSE_STATE", str(tmp_path / "state"))
