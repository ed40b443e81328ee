"""The comparison itself, with a stand-in for the real program. `python -m conformance` runs the real ones."""

from conformance.compare import compare
from conformance.install import Tools
from conformance.programs import PROGRAMS
from skilllint.runtimes.base import Source
from tests.support import DESCRIPTION, skill


def agreement(monkeypatch, tmp_path, program, labels):
    monkeypatch.setitem(PROGRAMS, "codex", program)
    skills = {label: Source(skill().encode(), "demo") for label in labels}
    return [outcome.agrees for outcome in compare("codex", skills, Tools(tmp_path))]


def test_namesakes_are_asked_about_apart(monkeypatch, tmp_path):
    def program(box):
        assert len(box.skills) == 1
        return {"demo": {"name": "demo", "description": f"{DESCRIPTION}\n"}}

    assert agreement(monkeypatch, tmp_path, program, "ab") == [True, True]


def test_other_text_a_missing_skill_and_an_unexpected_one_all_disagree(monkeypatch, tmp_path):
    other = {"name": "demo", "description": "Other"}
    assert agreement(monkeypatch, tmp_path, lambda box: {"demo": other}, "a") == [False]
    assert agreement(monkeypatch, tmp_path, lambda box: {"stray": other}, "a") == [False, False]
