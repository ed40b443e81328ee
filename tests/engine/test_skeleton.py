"""The text of a new skill, in every root and with any punctuation."""

from random import Random

import pytest
import yaml

from skilllint.engine.skeleton import skeleton_for
from skilllint.fs.paths import absolute
from skilllint.fs.real import RealFileSystem
from skilllint.runtimes.index import MAINSTREAM, OWN_ROOTS
from tests.support import check, write_project

ROOTS = ["skills", ".agents/skills", *OWN_ROOTS]
AGENT_PROJECT = {"package.json": '{"dependencies": {"@philschmid/agent": "1"}}'}
COMMON_ROOTS = ["skills", ".agents/skills", *(root for root, target in OWN_ROOTS.items() if target in MAINSTREAM)]
PIECES = [
    *"\"'\\#:[]{}<>&*!|%@`,?-=~$\n\t",
    *(
        ": ",
        " #",
        "---",
        "-----",
        " --- ",
        "\n---\n",
        "\r\n",
        "<b>",
        "\\n",
        "- ",
        "😀",
        "é",
        "日本",
        "no",
        "123",
        "null",
    ),
    *("null", " ", " ", "Formats notes", "when asked"),
]
AWKWARD = """[beta] Notes: it's "done" #1 --- C:\\new <b> 😀\nUse when asked:"""


def make(folder, root, description, name="notes"):
    """Writes the skeleton, checks it on disk, and returns the description that YAML reads."""
    path = f"{root}/{name}/SKILL.md"
    write_project(folder, AGENT_PROJECT if root == ".agent/skills" else {})
    skeleton = skeleton_for(absolute(str(folder / path)), description, RealFileSystem())
    write_project(folder, {path: skeleton.text})
    assert [found.message for found in check(folder, strict=True) if found.is_failure] == [], skeleton.text
    read = yaml.safe_load(skeleton.text.split("\n---\n")[0])
    assert read == {"name": name, "description": skeleton.description}
    return read["description"]


@pytest.mark.parametrize("description", [None, AWKWARD, "no"])
@pytest.mark.parametrize("root", ROOTS)
def test_it_passes_in_every_root(tmp_path, root, description):
    read = make(tmp_path, root, description)
    assert description is None or root not in COMMON_ROOTS or read == " ".join(description.split())


@pytest.mark.parametrize("seed", range(80))
def test_any_punctuation_passes(tmp_path, seed):
    random = Random(seed)
    pieces = [*random.choices(PIECES, k=random.randint(1, 9)), "Sorts mail"]
    random.shuffle(pieces)
    root, description = ROOTS[seed % len(ROOTS)], "".join(pieces)
    read = make(tmp_path, root, description)
    assert list(filter(str.isalnum, read)) == list(filter(str.isalnum, description))
    assert root not in COMMON_ROOTS or read == " ".join(description.split())


@pytest.mark.parametrize("description", ["123", "1.5", "2026-01-01", "~", "true", "[a]", "a: b", ">-a", "0x1F", "1e3"])
def test_text_that_looks_like_another_type_stays_text(tmp_path, description):
    assert make(tmp_path, "skills", description) == description


def test_marks_that_no_spelling_keeps_for_every_target_are_swapped(tmp_path):
    write_project(tmp_path, {"skilllint.toml": 'targets = ["all"]\n'})
    assert "\u2014" in make(tmp_path, "skills", AWKWARD)


def test_neighbours_without_a_description_are_not_too_alike(tmp_path):
    names = ["notes", "release-notes", "release-notes-2", "release-notes-3", "todo", "my-skill", "a", "b", "123", "no"]
    assert len({make(tmp_path, "skills", None, name) for name in names}) == len(names)
