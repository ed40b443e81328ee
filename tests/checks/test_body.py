import pytest

from tests.support import SKILL, assert_clean, assert_finds, problems, skill

LOCAL = ".claude/skills/demo/SKILL.md"
OURS, THEIRS = "<" * 7 + " HEAD", ">" * 7 + " topic"


def conflict(ours="a = 1", theirs="a = 2"):
    return f"«{OURS}»\n{ours}\n=======\n{theirs}\n{THEIRS}\n"


@pytest.mark.parametrize(
    "project",
    [
        skill(body=conflict()),
        skill(body=conflict()).replace("\n", "\r\n"),
        skill(body=f"Run:\n\n```bash\n{conflict()}```\n"),
        skill(body=f"Keep it.\n«{THEIRS}»\n"),
        skill(conflict("license: MIT", "license: ISC").rstrip()),
        "---\nname: demo\n" + conflict("description: Use when a.", "description: Use when b.") + "---\n\nGo.\n",
        {SKILL: skill(), "skills/demo/scripts/go.py": "#!/usr/bin/env python3\n" + conflict()},
        {SKILL: skill(), "skills/demo/rows.json": conflict("1", "2")},
    ],
)
def test_a_conflict_is_one_finding(project):
    assert_finds("conflict-marker", project, "error")
    assert problems(project) == ["conflict-marker"]


@pytest.mark.parametrize(
    "body",
    [
        f"A conflict looks like this:\n\n```\n{conflict()}```\n",
        f"Look for `{OURS}`.\n\nTitle\n=======\n",
        f"```\n{'<' * 7} SEARCH\na\n=======\nb\n{'>' * 7} REPLACE\n```\n",
        f"{'>' * 7} a banner {'<' * 7}\n",
    ],
)
def test_what_is_no_conflict(body):
    assert_clean("conflict-marker", skill(body=body))


@pytest.mark.parametrize(
    "body",
    [
        "«```bash»\nls\n\n## Next\n",
        "```\nls\n```\n\n«~~~»\nls\n```\n",
        "«````md»\ntext\n```\n",
        "«```bash»\nls\n\nThen:\n\n```python\nx\n```\n",
        "1. Run:\n   «```bash»\n   ls```\n2. Report.\n",
        "Fence it with ```.\n\n«```»\nls\n",
    ],
)
def test_open_fence(body):
    assert_finds("unclosed-code-fence", skill(body=body))


@pytest.mark.parametrize(
    "body",
    [
        "````markdown\n```bash\nls\n````\n",
        "```markdown\n```bash\nls\n```\n```\n",
        "~~~\n```\n~~~\n",
        "```\nls\n`````\n",
        "```ls``` is inline.\n",
        "- ```bash\n  ls\n  ```\n",
        "> ```\n> ls\n\nText.\n\n```\nls\n```\n",
        '```python\nif x:\n    y = """\n    ```json\n    """\n```\n',
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_closed_fence(body, newline):
    assert_clean("unclosed-code-fence", skill(body=body).replace("\n", newline))


@pytest.mark.parametrize(
    ("body", "severity"),
    [
        ("```\nls\n```\n```\n\n## Notes\n\nKeep it short.\n", "info"),
        ("```\nls\n```\n```\n" + "\n## Notes\n\nKeep it short.\n" * 6, "warning"),
        ("```\nls\n```\n```sh\nmake\n\n## Notes\n", "warning"),
        ("```\nmake\n\n## Notes\n", "warning"),
        ("1. Build it.\n   ```sh\n   make\n\n## Notes\n", "info"),
    ],
)
def test_an_open_fence_that_takes_in_little(body, severity):
    assert_finds("unclosed-code-fence", skill(body=body), severity)


def test_empty_body():
    assert_finds("empty-body", skill(body=" \n\n"), "warning")
    assert_clean("empty-body", skill("hooks: {}", body=""))
    assert_clean("empty-body", "")


def test_long_body():
    assert_clean("long-body", skill(body="Go.\n" * 499))
    assert_finds("long-body", skill(body="Go.\n" * 501), "info")
    assert_finds("long-body", skill(body="word " * 4100), "info")


@pytest.mark.parametrize(
    ("patterns", "path"),
    [
        ("*.md", LOCAL),
        ("*.md\n!README.md", SKILL),
        (".claude/\n!.claude/skills/", LOCAL),
        (".claude/*\n!.claude/skills/demo/SKILL.md", LOCAL),
        ("build/", ".claude/skills/build/SKILL.md"),
        ("[Rr]elease/", "skills/release/SKILL.md"),
    ],
)
def test_a_skill_ignored_by_accident(patterns, path):
    found = assert_finds("ignored-by-git", {".gitignore": patterns + "\n", path: skill(name=path.split("/")[-2])})
    assert (found.path, found.related[0].place.line) == (path, 1)


@pytest.mark.parametrize(
    "patterns",
    [
        ".claude/",
        ".claude/skills/",
        ".claude/skills/demo/",
        "demo/",
        ".claude/skills/*\n!.claude/skills/shared/",
        ".claude/*\n!.claude/skills/\n.claude/skills/demo",
        "*.md\n.claude/",
    ],
)
def test_a_skill_ignored_on_purpose(patterns):
    assert_clean("ignored-by-git", {".gitignore": patterns + "\n", LOCAL: skill()})


def test_a_needed_file_ignored_by_accident():
    files = {SKILL: skill(body="Read `«assets/rates.csv»`.\n"), "skills/demo/assets/rates.csv": "a,1\n"}
    assert_finds("ignored-by-git", {".gitignore": "*.csv\n", **files})
    assert_clean("ignored-by-git", {".gitignore": "skills/demo/assets/rates.csv\n", **files})
    assert_clean("ignored-by-git", {".gitignore": "", "skills/demo/.gitignore": "*.csv\n", **files})


def test_an_imported_folder_ignored_by_accident():
    files = {"skills/demo/scripts/go.py": "«from lib import rows»\n", "skills/demo/scripts/lib/rows.py": "A = 1\n"}
    assert_finds("ignored-by-git", {".gitignore": "lib/\n", SKILL: skill(), **files})


def test_what_is_made_on_the_spot_may_be_ignored():
    body = "Run `node dist/cli.js` with `config.local.json`. Save the result to `out.csv`.\n"
    names = ("dist/cli.js", "config.local.json", "out.csv", "stray.csv", "node_modules/a/index.js")
    files = {f"skills/demo/{name}": "1" for name in names}
    assert problems({".gitignore": "dist/\nnode_modules/\n*.json\n*.csv\n", SKILL: skill(body=body), **files}) == []


def test_a_conflict_to_resolve_is_a_sample():
    sample = f"{'<' * 7} HEAD\na\n{'=' * 7}\nb\n{'>' * 7} main"
    assert_clean("conflict-marker", skill(body=f"Resolve this:\n\n```\n{sample}\n```\n"))


def test_a_bare_fence_may_not_be_the_one_that_is_open():
    body = "```\nmake\n\nThen test:\n\n```\nmake test\n```\n\n## Rules\n" + "\nKeep it short.\n" * 20
    assert "or one above it" in assert_finds("unclosed-code-fence", skill(body=body), "warning").message
