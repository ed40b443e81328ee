import pytest

from skilllint.config import Options, Settings
from skilllint.engine.suppression.writing import suppression_edit
from skilllint.fs.memory import MemoryFileSystem
from skilllint.fs.repository import Repository
from skilllint.model.file import File
from skilllint.runtimes import IDS, runtime
from skilllint.runtimes.base import Source
from skilllint.syntax.text import apply_edits
from tests.support import SKILL, assert_finds, lint, problems, skill

BAN = "[[forbidden-text]]\npattern = 'BAD'\nmessage = 'no'\n"
IGNORE = "skilllint: ignore[forbidden-text]"
IGNORE_FILE = "skilllint: ignore-file[forbidden-text]"
OURS = ("forbidden-text", "unused-suppression", "invalid-suppression", "misplaced-suppression")


def project(text, name="SKILL.md"):
    return {SKILL: skill(), f"skills/demo/{name}": text, "skilllint.toml": BAN}


def found(text, name="SKILL.md", **options):
    return [d.rule for d in lint(project(text, name), **options) if d.rule in OURS]


def file_of(text, name):
    path = f"/top/demo/{name}"
    repository = Repository("/top", MemoryFileSystem({path: text.encode()}), is_git=False)
    return File(path, name, repository, Settings(Options()))


@pytest.mark.parametrize(
    "body",
    [
        f"<!-- {IGNORE} -->\nBAD\n",
        f"é BAD <!--{IGNORE}-->\n",
        f"<!-- {IGNORE} a reason -->\r\nBAD\r\n",
        "<!-- Skilllint:ignore [ forbidden-text, ] -->\nBAD\n",
        f"BAD\n\n\n<!-- {IGNORE_FILE} -->\n",
        f"BAD\n\n<!--\n  {IGNORE_FILE}\n-->\n",
        f"```sh\n# {IGNORE}\necho BAD\n```\n",
    ],
)
def test_silences_in_a_body(body):
    assert found(skill(body=body)) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", f"x = 'BAD'  # {IGNORE}\n"),
        ("a.py", f"x = 'BAD'  # it's fine # {IGNORE}\n"),
        ("a.py", f"#!/usr/bin/env BAD\n# {IGNORE}\n"),
        ("a.js", f"// {IGNORE}\nBAD\n"),
        ("a.css", f"/* {IGNORE} */\nBAD\n"),
        ("a.sql", f"-- {IGNORE}\nBAD\n"),
        ("a.bat", f"\ufeffREM {IGNORE}\r\nBAD\r\n"),
        (".env", f"A=BAD\n\n# {IGNORE_FILE}\n"),
        ("SKILL.md", skill(f"# {IGNORE}\ntitle: BAD")),
        ("SKILL.md", skill(f"# {IGNORE}\ntitle: >\n  one\n  two BAD")),
        ("SKILL.md", skill(f"metadata:\n  # {IGNORE}\n  a: BAD")),
    ],
)
def test_silences_in_each_syntax(name, text):
    assert found(text, name) == []


@pytest.mark.parametrize(
    "text",
    [
        skill(body=f"<!-- {IGNORE} -->\n\nBAD\n"),
        skill(body=f"BAD\n<!-- {IGNORE} -->\n"),
        skill(f"# {IGNORE}\na: b\ntitle: BAD"),
        skill(f"# {IGNORE}\na: >\n  b\ntitle: BAD"),
    ],
)
def test_reaches_no_further(text):
    assert sorted(found(text)) == ["forbidden-text", "unused-suppression"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("SKILL.md", skill(body=f"Write `<!-- {IGNORE} -->`.\nBAD\n")),
        ("SKILL.md", skill(body=f"BAD\n\n```md\n<!-- {IGNORE_FILE} -->\n# {IGNORE}\n# skilllint: ignore[x]\n```\n")),
        ("SKILL.md", skill(body=f"BAD\n\n    <!-- {IGNORE} -->\n")),
        ("SKILL.md", skill(body=f"BAD, and {IGNORE} in prose\n\n# skilllint: a guide\n\n# skilllint check [PATH]\n")),
        ("SKILL.md", skill(f'title: "BAD # {IGNORE}"')),
        ("a.py", f'print("# {IGNORE_FILE}")\nBAD\n'),
        ("a.py", "# skilllint ignores this folder\nBAD\n"),
    ],
)
def test_a_mention_is_no_comment(name, text):
    assert found(text, name) == ["forbidden-text"]


def test_each_name_is_audited_alone():
    assert_finds(
        "unused-suppression", project(skill(body="<!-- skilllint: ignore[forbidden-text, «secrets»] -->\nBAD"))
    )


@pytest.mark.parametrize("options", [{"ignore": ("forbidden-text",)}, {"select": ("unused-suppression",)}])
def test_a_rule_that_did_not_run_is_not_audited(options):
    assert found(skill(body=f"<!-- {IGNORE} -->\nFine.\n"), **options) == []


def test_an_unused_comment_can_be_kept():
    assert found(skill(body="<!-- skilllint: ignore[forbidden-text, unused-suppression] -->\nFine.\n")) == []


@pytest.mark.parametrize(
    "comment",
    [
        "<!-- «skilllint: ignore» -->",
        "<!-- «skilllint: ignore[]» -->",
        "<!-- «skilllint: ignore» home-path -->",
        "<!-- «skilllint-disable-next-line» home-path -->",
        "<!-- «skilllint: ingore[home-path]» -->",
        "<!-- «skilllint: ignore_file[home-path]» -->",
        "<!-- «skillint: ignore[home-path]» -->",
        "<!-- «skilllint ignore[home-path]» -->",
        "<!-- skilllint: ignore[«home-paht»] -->",
        "# «skilllint: ignore[home-path]»",
    ],
)
def test_a_misspelt_comment_is_one_finding(comment):
    text = skill(body=f"{comment}\nFine.\n")
    assert_finds("invalid-suppression", text)
    assert problems(text) == ["invalid-suppression"]


@pytest.mark.parametrize(
    "header",
    [
        f"title: BAD # «{IGNORE}»",
        f'title: "BAD" # «{IGNORE}»',
        f"title: > # «{IGNORE}»\n  BAD",
        f"title: |\n  # «{IGNORE}»\n  BAD",
        f"title: |\n  BAD # «{IGNORE}»",
        f"<!-- «{IGNORE}» -->\ntitle: BAD",
    ],
)
def test_a_comment_that_runtimes_read_is_reported(header):
    assert_finds("misplaced-suppression", project(skill(header)))
    assert found(skill(header)) == ["misplaced-suppression"]


@pytest.mark.parametrize("verb", ["ignore", "ignore-file"])
def test_silences_the_opening_fence_and_the_whole_file(verb):
    text = skill().replace("\n", f"\n# skilllint: {verb}[missing-required-key, over-house-limit]\n", 1)
    assert problems({SKILL: text, "skilllint.toml": 'required-keys = ["license"]\nlimits.body-lines = 1'}) == []


@pytest.mark.parametrize(("marked", "line"), [("a", 8), ("b", 6), ("ab", 10), ("abc", None)])
def test_a_comment_silences_only_its_own_place_in_a_group(marked, line):
    comment = " <!-- skilllint: ignore[broken-reference] -->"
    body = "".join(f"See [it](references/{name}.md).{comment * (name in marked)}\n\n" for name in "abc")
    left = [(d.rule, d.line, len(d.related)) for d in lint(skill(body=body)) if d.severity != "info"]
    assert left == ([("broken-reference", line, 2 - len(marked))] if line else [])


def test_a_related_place_that_is_only_context_needs_no_comment():
    assert problems(skill("a: 1\n# skilllint: ignore[duplicate-key]\na: 2")) == []


def test_a_comment_used_by_a_library_rule_is_used():
    twins = {".claude/skills/demo/SKILL.md": skill(), ".agents/skills/demo/SKILL.md": skill(body="Other steps.\n")}
    [drift, *_] = [found for found in lint(twins) if not found.owner.endswith("SKILL.md")]
    twins[drift.path] += f"\n<!-- skilllint: ignore-file[{drift.rule}] -->\n"
    assert [found for found in lint(twins) if found.rule in (drift.rule, "unused-suppression")] == []


def test_comments_of_a_project_that_is_not_trusted_do_nothing():
    text = skill("# skilllint: ignore[name-mismatch]\nname: other", name=None)
    assert (problems(text), problems(text, trusts_project=False)) == ([], ["name-mismatch"])


HEADERS = [
    "description: BAD text",
    "description: >\n  BAD text\n  BAD more\nscope: both",
    "description: |-\n  # BAD\n\n  BAD",
    "description: one\n  BAD",
    'description: "one\n  BAD"',
    "description:\n  BAD",
    "description: Use when: BAD",
    "metadata:\n  a: BAD\n  b:\n    - BAD\n    - c: BAD",
    "allowed-tools: [a,\n  BAD]",
    "allowed-tools:\n- BAD\n- BAD",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("header", HEADERS)
def test_a_written_comment_changes_no_reading(header, newline):
    text = skill(header).replace("\n", newline)
    for line in range(1, text.count("\n") + 1):
        edited = apply_edits(text, [suppression_edit(file_of(text, "SKILL.md"), line, "forbidden-text")])
        assert edited.count("\n") == edited.count(newline)
        assert "misplaced-suppression" not in found(edited)
        if "BAD" in text.splitlines()[line - 1]:
            assert found(edited).count("forbidden-text") < text.count("BAD")
        for target in IDS:
            assert runtime(target).read(Source(edited.encode(), "demo")) == runtime(target).read(
                Source(text.encode(), "demo")
            )


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("a.sh", 1, "#!/bin/sh\n«# @\n»BAD"),
        ("a.sh", 1, "#!/bin/sh«\n# @\n»"),
        ("a.py", 1, f"#!/usr/bin/python\n# coding: utf-8\n«# {IGNORE_FILE}\n»"),
        ("a.py", 2, "if x:\r\n«    # @\r\n»    BAD\r\n"),
        ("a.py", 1, "\ufeff«# @\n»BAD\n"),
        ("run", 2, "#!/usr/bin/env node\n«// @\n»BAD"),
        ("a.py", 2, "# skilllint: ignore[home-path«, forbidden-text»]\nBAD"),
        ("a.md", 2, "> one\n«> <!-- @ -->\n»> BAD"),
        ("a.md", 3, "| a |\n|---|\n| BAD |« <!-- @ -->»\n"),
        ("a.md", 2, "```js\n«// @\n»BAD\n```\n"),
        ("a.md", 1, "«<!-- @ -->\n»```js\nBAD\n```\n"),
        ("a.sh", 4, "cat <<END\ntext\nEND\n«# @\n»BAD\n"),
        ("SKILL.md", 1, f"# No frontmatter\n«<!-- {IGNORE_FILE} -->\n»"),
    ],
)
def test_writes_the_comment_of_the_language(name, line, expected):
    before, _, rest = expected.replace("@", IGNORE).partition("«")
    written, _, after = rest.partition("»")
    edit = suppression_edit(file_of(before + after, name), line, "forbidden-text")
    assert apply_edits(before + after, [edit]) == before + written + after


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{\n"BAD": 1}'),
        ("a.sh", "curl \\\n  BAD"),
        ("a.sh", "cat <<'END'\nBAD\nEND"),
        ("a.py", 'x = """\nBAD"""'),
        ("a.md", "```\nBAD\n```"),
    ],
)
def test_writes_none_where_it_would_be_data(name, text):
    assert suppression_edit(file_of(text, name), 2, "forbidden-text") is None
