import pytest

pytest.register_assert_rewrite("tests.cache.harness")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """Work in an empty project, and return the folder of the entries."""
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("SKILLLINT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("SKILLLINT_DEBUG", "1")
    # Another test's file, or an edit to skilllint during the tests, must not count as a new version.
    monkeypatch.setattr("skilllint.cache.invocation._programs", lambda: ["fixed"])
    return tmp_path / "cache/results"
