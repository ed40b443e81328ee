import json

import pytest

from skilllint.config import SettingsError
from tests.support import SKILL, assert_clean, assert_finds, lint, problems, skill

VIOLATION = "house-schema-violation"


def with_policy(settings, text, **files):
    return {SKILL: text, "skilllint.toml": settings, **files}


def with_schema(schema, header):
    return with_policy('frontmatter-schema = "s.json"', skill(header), **{"s.json": json.dumps(schema, indent=1)})


@pytest.mark.parametrize("header", ["«metadata»:\n  team: a", "«metadata»:\n  owner:", "«metadata»: text", ""])
def test_a_required_key_is_missing(header):
    assert_finds("missing-required-key", with_policy('required-keys = ["metadata.owner"]', skill(header)))


@pytest.mark.parametrize("header", ["metadata: {a.b: false}", "metadata:\n  a:\n    b: [1]", "metadata.a.b: 0"])
def test_a_required_key_is_there(header):
    assert_clean("missing-required-key", with_policy('required-keys = ["metadata.a.b"]', skill(header)))


@pytest.mark.parametrize("text", ["# No frontmatter\n", skill("licence: MIT"), skill("license: MIT", name=None)])
def test_a_required_key_adds_no_second_finding(text):
    assert_clean("missing-required-key", with_policy('required-keys = ["license", "name"]', text))


@pytest.mark.parametrize(
    ("value", "is_allowed"),
    [
        *((value, True) for value in ("mit", "MIT License", "GPL-3.0-only OR MIT", "acme  internal", "[MIT]")),
        *((value, True) for value in ("Apache-2.0 WITH LLVM-exception", "(ISC OR MIT) AND Apache-2.0")),
        *((value, True) for value in ("ISC AND Zlib OR MIT", "GPL-2.0-only WITH Classpath-exception-2.0 OR ISC")),
        *((value, False) for value in ("ISC", "MIT-0", "MIT AND ISC", "ISC AND (Zlib OR MIT)", "GPL-2.0-only")),
        *((value, False) for value in ("See LICENSE.txt", "[MIT, ISC]", "{id: MIT}")),
    ],
)
def test_allowed_licenses(value, is_allowed):
    allowed = '["MIT", "Apache-2.0", "Acme internal", "GPL-2.0-only WITH Classpath-exception-2.0"]'
    found = lint(with_policy(f"allowed-licenses = {allowed}", skill(f"license: {value}")), "disallowed-license")
    assert len(found) == (not is_allowed)


def test_the_whole_name_must_match():
    assert_finds("unconventional-name", with_policy("name-pattern = 'dem|x'", skill("name: «demo»")))
    assert_clean("unconventional-name", with_policy("name-pattern = 'dem|demo'", skill()))


@pytest.mark.parametrize(
    ("key", "size"), [("name-length", 4), ("description-length", 9), ("body-lines", 3), ("body-tokens", 2)]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_limits_are_exact(key, size, newline):
    text = skill("description: >\n  Café time", "one\n\ntwo\n").replace("\n", newline)
    assert_finds("over-house-limit", with_policy(f"limits.{key} = {size - 1}", text))
    assert_clean("over-house-limit", with_policy(f"limits.{key} = {size}", text))


def test_file_bytes_counts_binary_files():
    project = with_policy(
        "limits.file-bytes = 500", skill(), **{"skills/demo/a.png": b"\0" * 501, "skills/demo/b": "x" * 500}
    )
    assert assert_finds("over-house-limit", project).path == "skills/demo/a.png"


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_forbidden_text_has_its_place_and_message(saved):
    settings = "[[forbidden-text]]\npattern = '(?i)^été$'\nmessage = 'say summer'\npaths = ['references/']"
    files = {"skills/demo/references/a.md": saved("«Été»\nl'été\n«ÉTÉ»\n"), "skills/demo/b.md": "été\n"}
    assert assert_finds("forbidden-text", with_policy(settings, skill(), **files)).message == "say summer"


@pytest.mark.parametrize("pattern", ["caf\xe9", "cafe\u0301"])
def test_an_accent_matches_however_it_was_typed(pattern):
    settings = f"[[forbidden-text]]\npattern = '{pattern}'\nmessage = 'no'"
    assert_finds("forbidden-text", with_policy(settings, skill(body="«caf\xe9» «cafe\u0301» cafe")))


def test_the_settings_do_not_break_their_own_rule():
    settings = "[[forbidden-text]]\npattern = 'wiki'\nmessage = 'no'"
    assert_clean("forbidden-text", {"SKILL.md": skill(), "skilllint.toml": settings})


def test_a_team_secret_is_found_and_masked():
    settings = "[[secret-patterns]]\nname = 'badge'\npattern = 'badge-(?P<secret>[0-9]{6})'"
    found = assert_finds("hardcoded-secret", with_policy(settings, skill(body="Use badge-«493817».")))
    assert "badge" in found.message
    assert "493817" not in repr(found)


@pytest.mark.parametrize(
    ("schema", "header", "words"),
    [
        ({"required": ["name", "owner"]}, "", "needs `owner`"),
        ({"properties": {"v": {"type": "string"}}}, "v: «1.10»", "`v` must be text"),
        ({"properties": {"v": {"items": {"enum": ["a", 1]}}}}, "v: [a, 1, «b»]", "`v.2` must be `a` or 1"),
        ({"properties": {"v": {"additionalProperties": False}}}, "v:\n  «a»: 1", "`v.a` is not allowed"),
        ({"patternProperties": {"^x-": {"pattern": "^a"}}}, "x-b: «b»", "must match `^a`"),
        ({"$defs": {"n": {"maximum": 9}}, "properties": {"v": {"$ref": "#/$defs/n"}}}, "v: «0x10»", "at most 9"),
        ({"properties": {"v": {"items": {"type": "string"}}}}, "a: &a [1]\nv: «*a»", "must be text"),
        ({"properties": {"v": {"multipleOf": 0.3, "type": "number"}}}, "v: «1e999»", "must be a number"),
        ({"$ref": "#"}, "", "without end"),
        ({"$ref": "#/gone"}, "", "leads nowhere"),
    ],
)
def test_schema_violations(schema, header, words):
    assert words in assert_finds(VIOLATION, with_schema(schema, header)).message


def test_dates_and_old_booleans_are_text():
    schema = {"additionalProperties": {"type": "string"}}
    assert problems(with_schema(schema, "a: 2026-01-01\nb: no\nc: '1'")) == []


def test_no_schema_can_hang_the_run():
    slow = "^(a+)+$"
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "pattern": slow,
        "patternProperties": {slow: True},
        "additionalProperties": {"$ref": "#"},
    }
    assert len(lint(with_schema(schema, f"{'a' * 80}b: 1"), VIOLATION)) == 2
    doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(40)}
    schema = {"$defs": {**doubling, "d40": {}}, "$ref": "#/$defs/d0"}
    assert "steps" in assert_finds(VIOLATION, with_schema(schema, "")).message


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"not": {"$ref": "https://example.invalid/s.json"}}, "s.json:3:11: the reference"),
        ({"$ref": "other.json"}, "nothing is fetched"),
        ({"type": "text"}, "not a valid JSON Schema"),
        ([], "not a valid JSON Schema"),
        ({"pattern": "(?!a)"}, "RE2"),
        ({"patternProperties": {}, "unevaluatedProperties": False}, "cannot be used with"),
    ],
)
def test_an_unusable_schema_stops_the_run(schema, words):
    with pytest.raises(SettingsError, match=words):
        lint(with_schema(schema, ""))
