"""Runs the examples on the rules' pages. docs/contributing.md describes their form."""

import re

import pytest

from skilllint.data import page_of, summary_of
from skilllint.registry import all_rules
from tests.archives import with_archives
from tests.support import PROJECT, Executable, Symlink, lint, skill

FENCE = re.compile(r"(?ms)^(`{3,})\w* (\S+)((?: \S+)*)\n(.*?)^\1$")
CHARACTER = re.compile(r"<U\+([0-9A-F]{4,6})>")
BYTE = re.compile(rb"<0x([0-9A-F]{2})>")
REPEAT = re.compile(r"<(\d+) x (.+?)>")
RANDOM = re.compile(r"<(\d+) random>")
NUMBERS = re.compile(r"\{1\.\.(\d+)\}")
NEED_A_CHANGE = {"deleted-skill-file"}  # Only a commit or a branch can show these.
ALPHABET = sorted("abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789", key=lambda c: ord(c) ** 3 % 127)


def expand(text):
    text = RANDOM.sub(lambda match: "".join((ALPHABET * 9)[: int(match[1])]), text)
    text = CHARACTER.sub(lambda match: chr(int(match[1], 16)), text)
    text = REPEAT.sub(lambda match: match[2] * int(match[1]), text)
    return BYTE.sub(lambda match: bytes.fromhex(match[1].decode()), text.encode())


def numbered(path):
    found = NUMBERS.search(path)
    return [NUMBERS.sub(str(number), path) for number in range(1, int(found[1]) + 1)] if found else [path]


def example(rule, heading):
    section = page_of(rule).partition(f"\n## {heading}\n")[2]
    project = {}
    for fence in FENCE.finditer(re.split(r"(?m)^## (?:Bad|Good|Fix)$", section)[0]):
        _, paths, flags, written = fence.groups()
        for path in numbered(paths):
            text = skill(body=written, name=path.split("/")[-2]) if "body" in flags else written
            data = expand(text.replace("\n", "\r\n") if "crlf" in flags else text)
            project[path] = Symlink(text.strip()) if "link" in flags else Executable(data) if "exec" in flags else data
    assert project, f"no example under {heading}"
    folders = {match[0] for path in project if (match := re.match(r"(.*/)?skills/[^/]+/", path))}
    for folder in folders:
        if not any(re.fullmatch(re.escape(folder) + r"(.*/)?skill\.md", path, re.I) for path in project):
            project[folder + "SKILL.md"] = skill(name=folder.split("/")[-2])
    return with_archives(project)


def test_rules_and_pages_match_one_to_one():
    assert sorted(path.stem for path in (PROJECT / "rules").glob("*.md")) == sorted(all_rules())


@pytest.mark.parametrize("rule", all_rules())
def test_page_has_the_usual_shape(rule):
    page = page_of(rule)
    assert page.startswith(f"# {rule}\n\n")
    assert len(summary_of(rule)) <= 110
    expected = ["Why", "Bad", "Good", *(["Fix"] if all_rules()[rule].fix else [])]
    assert re.findall(r"(?m)^## (Why|Bad|Good|Fix)$", page) == expected


@pytest.mark.parametrize("rule", sorted(all_rules().keys() - NEED_A_CHANGE))
def test_bad_example_is_found(rule):
    assert lint(example(rule, "Bad"), rule)


@pytest.mark.parametrize("rule", all_rules())
def test_good_example_is_sound(rule):
    found = lint(example(rule, "Good"))
    assert [(d.rule, d.message) for d in found if d.rule == rule or d.severity != "info"] == []
