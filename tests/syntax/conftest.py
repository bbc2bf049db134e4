import pytest


@pytest.fixture(autouse=True)
def parse_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CLTE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
