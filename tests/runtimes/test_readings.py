import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.generate import generate
from skilllint.runtimes import IDS, MAINSTREAM, runtime
from skilllint.runtimes.base import Cause, Source
from skilllint.runtimes.parsing.document import document
from skilllint.syntax.frontmatter import parse_frontmatter
from skilllint.syntax.yaml.parse import parse_yaml
from tests.support import DESCRIPTION, PROJECT, skill


def read(id, content, folder="demo", group=""):
    return runtime(id).read(Source(content if isinstance(content, bytes) else content.encode(), folder, group))


def faults(id, content, folder="demo"):
    return [(fault.cause, fault.key) for fault in read(id, content, folder).faults]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("id", IDS)
def test_a_sound_skill_loads_everywhere(id, newline):
    reading = read(id, skill("license: MIT\nmetadata:\n  author: Zoë").replace("\n", newline))
    assert (runtime(id).id, *reading[:4]) == (id, True, "demo", DESCRIPTION, ())


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("header", ["", 'description: "Déjà: vu"', "description: |\n  One\n  two", "tags: [a, b]"])
def test_ordinary_frontmatter_is_parsed_once(header, newline):
    source = Source(skill(header).replace("\n", newline).encode(), "demo")
    parse_yaml.cache_clear()
    document.cache_clear()
    parse_frontmatter(source.text)
    for id in IDS:
        runtime(id).read(source)
    assert parse_yaml.cache_info().misses == 1


def test_an_ordinary_skill_imports_neither_leniency_nor_pyyaml():
    script = f"""
import sys
from skilllint.runtimes import MAINSTREAM, runtime
from skilllint.runtimes.base import Source
assert all(runtime(id).read(Source({skill().encode()!r}, "demo")).loaded for id in MAINSTREAM)
print("skilllint.runtimes.parsing.leniency" in sys.modules or "yaml" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT, text=True).strip() == "False"


@pytest.mark.parametrize(
    ("id", "written", "name"),
    [
        ("claude-code", "Other", "demo"),
        ("codex", '""', "demo"),
        ("codex", "12", "12"),
        ("gemini-cli", "a:b/c", "a-b-c"),
        ("copilot", '" My  notes "', "My-notes"),
        ("pi", "12", "demo"),
        ("agent-native", '"demo"', '"demo"'),
        ("dotagents", '"demo" # same', '"demo" # same'),
    ],
)
def test_names(id, written, name):
    assert read(id, skill(name=written)).name == name


def test_identities():
    assert read("dotagents", skill(name="Demo"), group="team").identity == "team/demo"
    assert read("dotagents", skill("id: other")).identity == "other"
    assert read("agentsroom", skill(name="My Demo-1")).identity == "mydemo1"


def test_agno_gives_every_reason():
    content = "\ufeff" + skill("version: 1\nallowed-tools: Read\nlicense:", name="De--mo", description="x" * 1025)
    assert faults("agno", content) == [
        (Cause.BOM, None),
        (Cause.UNKNOWN_KEY, "version"),
        (Cause.VALUE, "name"),
        (Cause.VALUE, "name"),
        (Cause.FOLDER_MISMATCH, "name"),
        (Cause.LENGTH, "description"),
        (Cause.TYPE, "license"),
        (Cause.TYPE, "allowed-tools"),
    ]


@pytest.mark.parametrize(
    ("id", "content", "expected"),
    [
        ("copilot", skill("argument-hint: [a]\nuser-invocable: no"), ["argument-hint", "user-invocable"]),
        ("copilot", skill("metadata:\n  a: 1\n  a: 2", name="_a"), ["metadata", "name"]),
        ("codex", skill("metadata: none", description="[a]"), ["description", "metadata"]),
        ("skills-cli", skill(name="12", description=None), ["name", "description"]),
        ("pi", skill("tags: [a,\nb]"), ["tags"]),
        ("skills-ref", skill("metadata:\n  tags: [a]\nversion: 1"), ["metadata", "version"]),
        ("agno", skill("license:\tMIT"), ["license"]),
        ("agent-native", skill("scope: review"), ["scope"]),
        ("cursor", skill("version: 1", name="other"), ["name"]),
        ("claude-upload", skill("model: a", description="Reads <b>"), ["model", "description"]),
    ],
)
def test_faults_name_their_keys(id, content, expected):
    assert not read(id, content).loaded
    assert [key for _, key in faults(id, content)] == expected


@pytest.mark.parametrize("id", ["codex", "opencode", "copilot", "pi", "skills-cli", "agno", "skills-ref"])
def test_broken_yaml_is_one_fault(id):
    assert faults(id, skill(description='"a" "b"'), folder="é" * 65) == [(Cause.YAML, None)]


@pytest.mark.parametrize("id", ["claude-code", "agno", "skills-ref"])
def test_inner_dashes_take_the_blame_for_what_they_break(id):
    assert faults(id, skill(description='"a --- b"')) == [(Cause.DASHES, None)]


def test_skills_ref_loads_what_only_validate_refuses():
    assert read("skills-ref", skill("version: 1")).loaded
    assert faults("skills-ref", skill("version: 1")) == [(Cause.UNKNOWN_KEY, "version")]


@pytest.mark.parametrize(
    ("id", "description", "loaded"),
    [
        ("copilot", "x" * 1024, True),
        ("copilot", "x" * 1025, False),
        ("copilot", "🚀" * 513, False),
        ("agno", "🚀" * 1024, True),
        ("copilot", ">\n  " + "x" * 1024, True),
        ("copilot", ">\n  " + "x" * 1024 + "\nlicense: MIT", False),
        ("agno", ">\n  " + "x" * 1024, False),
    ],
    ids=range(7),
)
def test_lengths_count_in_the_runtimes_own_unit(id, description, loaded):
    assert read(id, skill(description=description)).loaded is loaded


@pytest.mark.parametrize(("id", "limit"), [("claude-code", 1_000_000), ("copilot", 2**20)])
def test_file_size(id, limit):
    assert read(id, skill().ljust(limit)).loaded
    assert faults(id, skill().ljust(limit + 1)) == [(Cause.FILE_SIZE, None)]


def test_long_keys():
    assert [id for id in MAINSTREAM if read(id, skill("k" * 1030 + ": a")).loaded] == [
        "claude-code",
        "gemini-cli",
        "opencode",
    ]


def test_encodings():
    assert [id for id in MAINSTREAM if not read(id, skill().encode("utf-16")).faults] == ["gemini-cli"]
    assert [id for id in MAINSTREAM if read(id, skill().encode() + b"\xe9").faults] == ["codex"]
    assert read("codex", skill(body="\ufffd")).loaded


@pytest.mark.parametrize(
    ("id", "value", "is_hidden"),
    [("claude-code", "Yes", True), ("claude-code", "1.0", True), ("pi", "true", True), ("pi", "yes", False)],
)
def test_switches(id, value, is_hidden):
    reading = read(id, skill(f"disable-model-invocation: {value}"))
    assert (reading.is_hidden, reading.switches.get("disable-model-invocation", False)) == (is_hidden, is_hidden)


def test_claude_code_discards_switches_with_the_rest():
    reading = read("claude-code", skill("disable-model-invocation: true", description="Use for:"))
    assert (reading.loaded, reading.description, reading.switches) == (True, "Demo", {})


def test_claude_code_cuts_the_line_that_stands_in_for_a_description():
    assert read("claude-code", "x" * 101).description == "x" * 97 + "..."


@pytest.mark.parametrize(
    ("id", "name"), [("claude-code", "Claude-API"), ("agent-native", "constructor"), ("claude-upload", "claude-notes")]
)
def test_reserved_names(id, name):
    assert faults(id, skill(name=name), folder=name) == [(Cause.RESERVED_NAME, "name")]


def test_frontmatter_as_javascript_is_a_fault():
    assert "JavaScript" in read("philschmid-agent", "---js\n{name: 'a', description: 'b'}\n---\n").faults[0].reason


PIECES = [*":-#[]{},&*!|>'\"%?\t\n\r\\ \0\x85\ufeff²", ": ", "\n  ", "---", "<<: ", "!!int ", "\\ud83d", "0x1", "a"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.binary(max_size=6))
def test_any_file_is_read_and_every_drop_has_a_reason(value, noise):
    for content in (skill(description=value).encode(), noise + f"---{value}".encode() + noise):
        for id in IDS:
            reading = read(id, content)
            assert reading.loaded or reading.faults


def test_generated_skills_are_seeded_and_both_load_and_drop():
    skills = generate(1, 100).values()
    assert [source.data for source in skills] == [source.data for source in generate(1, 100).values()]
    assert {runtime("pi").read(source).loaded for source in skills} == {True, False}
