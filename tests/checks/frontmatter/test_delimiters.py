import pytest

from tests.support import BODY, DESCRIPTION, SKILL, assert_finds, assert_fix, problems, skill

KEYS = f"name: demo\ndescription: {DESCRIPTION}\n"


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("«# Demo»\n\nText.\n", "missing-frontmatter"),
        (f"«---»\n{KEYS}\n{BODY}", "unclosed-frontmatter"),
        (f"«---»\n{KEYS}\n{BODY}\n---\n\nMore.\n", "unclosed-frontmatter"),
        ("«»\n" + skill(), "misplaced-frontmatter"),
        ("«# Demo»\n\n" + skill(), "misplaced-frontmatter"),
        ("«<!-- Licence -->»\n" + skill(), "misplaced-frontmatter"),
        (f"«```markdown»\n{skill()}```\n", "misplaced-frontmatter"),
        (f"«----»\n{KEYS}----\n{BODY}", "malformed-fence"),
        (f"---\n{KEYS}«...»\n{BODY}", "malformed-fence"),
        (f"«—»\n{KEYS}—\n{BODY}", "malformed-fence"),
        (f"«--- »\n{KEYS}---\n{BODY}", "malformed-fence"),
    ],
)
def test_one_cause_gives_one_finding(text, rule):
    assert assert_finds(rule, text, "error").targets
    assert problems(text) == [rule]


@pytest.mark.parametrize(
    ("rule", "text", "mended", "safety"),
    [
        ("missing-frontmatter", f"{KEYS}\n{BODY}", skill(), "unsafe"),
        ("unclosed-frontmatter", f"---\n{KEYS}\n{BODY}", skill(), "unsafe"),
        ("misplaced-frontmatter", "\n \n" + skill(), skill(), "safe"),
        ("misplaced-frontmatter", "# Top\n\n" + skill(), skill(body=f"# Top\n\n{BODY}"), "unsafe"),
        ("misplaced-frontmatter", f"```markdown\n{skill()}```\n", skill(), "unsafe"),
        ("malformed-fence", f"----\n{KEYS}----\n\n{BODY}", skill(), "safe"),
        ("byte-order-mark", "\ufeff" + skill(), skill(), "safe"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fix(rule, text, mended, safety, newline):
    assert_fix(rule, text.replace("\n", newline), mended.replace("\n", newline), safety)


def test_displaced_frontmatter_is_still_checked():
    assert problems("# Top\n" + skill(name="other")) == ["misplaced-frontmatter", "name-mismatch"]


def test_a_bom_is_an_error_only_where_a_target_minds():
    assert assert_finds("byte-order-mark", "\ufeff" + skill(), "error").targets == ("codex",)
    assert_finds("byte-order-mark", "\ufeff" + skill(), "info", targets=("claude-code",))


def test_a_bad_byte_is_found_at_its_place():
    found = assert_finds("not-utf8", skill(body="Café\n").encode("latin-1"), "error")
    assert (found.line, found.column) == (6, 4)


def test_utf16_gives_one_finding_that_names_it():
    assert problems(skill().encode("utf-16")) == ["not-utf8"]
    project = {SKILL: skill(), "skills/demo/.env": "A=1".encode("utf-16")}
    assert "not checked or searched" in assert_finds("not-utf8", project).message


def test_crlf_is_silent():
    assert problems(skill().replace("\n", "\r\n")) == []


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_mark_is_named(encoding):
    assert "UTF-16" in assert_finds("missing-frontmatter", skill().encode(encoding)).message
