import json
import shutil
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path

from tests.server.editor import covered, own_server
from tests.support import SKILL, Symlink, git, skill

pytestmark = pytest.mark.asyncio(loop_scope="session")

GUIDE = "skills/demo/references/guide.md"
LINKING = skill(body="# Demo\n\nRead [the guide](references/guide.md#setup).\n")
HOME_PATH = "/".join(["", "home", "marta", "notes"])
MANIFEST = ".claude-plugin/plugin.json"


async def test_findings_come_from_the_buffer_and_clear_when_mended(editor):
    await editor.start(skill())
    assert editor.diagnostics() == []
    (found,) = await editor.type(skill(name="other"))
    assert (found.code, found.source, found.severity) == ("name-mismatch", "skilllint", types.DiagnosticSeverity.Error)
    assert "\nhelp: " in found.message
    assert Path(to_fs_path(found.code_description.href)).read_text(encoding="utf-8").startswith("# name-mismatch")
    assert await editor.type(skill()) == []


async def test_opening_a_fixture_does_not_make_it_a_real_skill(editor):
    fixture = "tests/fixtures/demo/SKILL.md"
    await editor.start(skill(), {fixture: skill(name="other")})
    await editor.open(fixture)
    assert editor.problems(fixture) == []


async def test_a_skill_that_was_never_saved_is_checked(editor):
    await editor.open(text=skill(name="other"))
    assert editor.problems() == ["name-mismatch"]


async def test_closing_drops_the_unsaved_text_and_the_diagnostics(editor):
    await editor.start(skill(), {GUIDE: "# Guide\n"})
    await editor.open(GUIDE)
    await editor.type("# Guide\n\nA spl\u200bit word.\n", GUIDE)
    await editor.type(skill(name="other"))
    editor.close()
    await editor.until(lambda: editor.problems() == [])
    assert editor.problems(GUIDE) == ["zero-width-text"]
    editor.close(GUIDE)
    await editor.until(lambda: editor.findings() == [])


async def test_files_of_the_skill_that_are_not_open_get_theirs(editor):
    await editor.start(LINKING, {GUIDE: f"# Setup\n\n😀 {HOME_PATH}\n"})
    (found,) = editor.diagnostics(GUIDE)
    assert found.range.start == types.Position(2, 3)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("before", ["😀😀 ", "日本語 ", "é\u0301 ", "a\u2028b ", "a\fb\x0b\x1c\x85 ", "😀\u2029😀 "])
async def test_ranges_count_utf16_units(editor, before, newline):
    await editor.start(skill())
    text = skill(body=f"# Demo {before}\n\n{before}{HOME_PATH} {before}\n").replace("\n", newline)
    (found,) = (found for found in await editor.type(text) if found.code == "home-path")
    assert covered(text, found.range).rstrip("/") in (HOME_PATH, HOME_PATH.rpartition("/")[0])


@pytest.mark.parametrize("is_shown", [True, False])
async def test_a_bom_takes_a_column_only_where_the_editor_shows_it(editor, is_shown):
    line = f"See {HOME_PATH}\n"
    editor.write({SKILL: LINKING, GUIDE: "\ufeff" + line})
    found = await editor.open(GUIDE, "\ufeff" * is_shown + line)
    assert [each.range.start for each in found if each.code == "home-path"] == [types.Position(0, 4 + is_shown)]


async def test_a_bom_that_the_editor_hides_is_still_reported(editor):
    editor.write({SKILL: "\ufeff" + skill()})
    assert [found.code for found in await editor.open(text=skill())] == ["byte-order-mark"]
    assert [found.code for found in await editor.type(skill() + "More.\n")] == ["byte-order-mark"]


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
async def test_an_encoding_that_the_editor_hides_is_still_reported(editor, encoding):
    text = skill(body="# Café\n")
    editor.write({SKILL: text.encode(encoding)})
    await editor.open(text=text)
    assert editor.problems() == ["not-utf8"]


async def test_utf16_is_used_even_if_the_editor_prefers_another_unit(tmp_path):
    async with own_server(tmp_path, "neovim") as editor:
        assert editor.server.capabilities.position_encoding == "utf-16"


async def test_files_of_no_skill_get_none(editor):
    await editor.start(skill(name="other"), {"README.md": f"[gone](gone.md) {HOME_PATH}\n"})
    assert await editor.open("README.md") == []


async def test_opening_an_ignored_file_does_not_have_it_checked(editor):
    editor.write({".gitignore": "notes.txt\n", SKILL: skill(), "skills/demo/notes.txt": HOME_PATH})
    git(editor.folder, "init", "-q")
    assert await editor.open("skills/demo/notes.txt") == []


async def test_a_manifest_gets_its_own(editor):
    editor.write({SKILL: skill(), MANIFEST: json.dumps({"name": "demo", "skills": "./skills"})})
    await editor.open(MANIFEST)
    assert editor.problems(MANIFEST) == []
    text = json.dumps({"name": "demo", "skills": "./gone"})
    (found,) = await editor.type(text, MANIFEST)
    assert "./gone" in covered(text, found.range)


async def test_an_unsaved_sibling_refreshes_the_skill_file(editor):
    await editor.start(LINKING, {GUIDE: "# Setup\n"})
    await editor.open(GUIDE)
    await editor.type("# Other\n", GUIDE)
    assert [covered(LINKING, found.range).endswith("setup") for found in editor.diagnostics()] == [True]
    await editor.type("# Setup\n", GUIDE)
    assert editor.diagnostics() == []


async def test_an_edit_to_one_skill_reaches_another_that_is_open(editor):
    first, second = ".agents/skills/a/SKILL.md", ".agents/skills/b/SKILL.md"
    editor.write({first: skill(name="a"), second: skill(name="b", description="Draws charts. Use when asked to.")})
    await editor.open(first)
    await editor.open(second)
    await editor.type(skill(name="b"), first)

    def has_related():
        return any(found.related_information for name in (first, second) for found in editor.diagnostics(name))

    await editor.until(has_related)
    await editor.type(skill(name="a"), first)
    await editor.until(lambda: editor.findings() == [])


@pytest.mark.parametrize("told_by", ["event", "keystroke", "nothing"])
async def test_a_sibling_that_comes_and_goes_on_disk_is_noticed(editor, told_by):
    await editor.start(LINKING, {GUIDE: "# Setup\n"})
    for change, count in (((editor.folder / GUIDE).unlink, 1), (lambda: editor.write({GUIDE: "# Setup\n"}), 0)):
        change()
        if told_by == "event":
            editor.report_change(GUIDE)
        if told_by == "keystroke":
            assert len(await editor.type(LINKING + "More.\n")) == count
        await editor.until(lambda count=count: len(editor.diagnostics()) == count)


async def test_file_events_are_asked_for(editor):
    await editor.start(skill())
    assert [registered.method for registered in editor.client.registered] == ["workspace/didChangeWatchedFiles"]


async def test_settings_count_saved_or_not(editor):
    await editor.start(skill(name="other"))
    editor.write({"skilllint.toml": 'ignore = ["name-mismatch"]\n'})
    editor.report_change("skilllint.toml")
    await editor.until(lambda: editor.problems() == [])
    await editor.open("skilllint.toml")
    await editor.type('[severity]\nname-mismatch = "warning"\n', "skilllint.toml")
    await editor.until(lambda: [found.severity for found in editor.diagnostics()] == [types.DiagnosticSeverity.Warning])


@pytest.mark.parametrize("settings", ['strict = true\nignore = ["nmae-mismatch"]\n', "strict = true\nignore = = [\n"])
async def test_bad_settings_are_shown_in_place_and_set_aside(editor, settings):
    await editor.start(skill(name="other"), {"skilllint.toml": settings})
    assert editor.problems() == ["name-mismatch"]
    assert [found.range.start.line for found in editor.diagnostics("skilllint.toml")] == [1]
    await editor.type(skill(name="another"))
    assert ["skilllint.toml" in message.message for message in editor.client.messages] == [True]
    assert await editor.open("skilllint.toml") != []
    assert await editor.type('ignore = ["name-mismatch"]\n', "skilllint.toml") == []
    await editor.until(lambda: editor.findings() == [])


async def test_bad_settings_of_another_skill_stop_nothing(editor):
    twin = {"skills/twin/SKILL.md": skill(name="twin"), "skills/twin/skilllint.toml": "strict = maybe\n"}
    await editor.start(skill(name="other"), twin)
    assert "name-mismatch" in editor.problems()


async def test_a_bad_schema_is_shown_in_place(editor):
    await editor.start(skill(name="other"), {"skilllint.toml": 'frontmatter-schema = "s.json"\n', "s.json": "{\n,"})
    assert editor.findings() == [("s.json", 2, None), (SKILL, 2, "name-mismatch")]


async def test_a_bad_baseline_stops_nothing(editor):
    await editor.start(skill(name="other"), {"skilllint.toml": 'baseline = "old.json"\n', "old.json": "<<<<<<<"})
    assert editor.problems() == ["name-mismatch"]
    assert editor.client.messages


async def test_half_typed_yaml_stops_nothing(editor):
    whole = skill("metadata:\n  tags: [\"a😀\", {b: 'c'}]\nargument-hint: >-\n  x")
    await editor.start("")
    for length in range(1, whole.index("# Demo")):
        await editor.type(whole[:length])
    await editor.type(skill())
    assert editor.diagnostics() == []


async def test_a_burst_of_edits_ends_in_the_last_one(editor):
    await editor.start(skill())
    for number in range(30):
        editor.send(skill(name=f"other-{number}"))
    assert await editor.type(skill()) == []


async def test_odd_text_and_buffers_stop_nothing(editor):
    await editor.start(skill())
    untitled = types.TextDocumentItem("untitled:Untitled-1", "markdown", 1, "---\n")
    editor.client.text_document_did_open(types.DidOpenTextDocumentParams(untitled))
    await editor.type(skill(body="half an emoji \ud83d and a NUL \0\n", name="other"))
    assert "name-mismatch" in editor.problems()
    assert editor.client.messages == []


async def test_deleting_the_whole_folder_stops_nothing(tmp_path):
    (tmp_path / "project").mkdir()
    async with own_server(tmp_path / "project") as editor:
        await editor.start(LINKING, {GUIDE: "# Setup\n"})
        shutil.rmtree(editor.folder)
        assert len(await editor.type(LINKING + "More.\n")) == 1
        assert editor.client.messages == []


async def test_a_skill_opened_through_a_link_hears_under_that_name(editor):
    linked = ".claude/skills/demo/SKILL.md"
    editor.write({".agents/skills/demo/SKILL.md": skill(), ".claude/skills": Symlink("../.agents/skills")})
    await editor.open(linked)
    await editor.type(skill(name="other"), linked)
    assert editor.findings() == [(linked, 2, "name-mismatch")]


async def test_odd_file_names_get_through(editor):
    name = "skills/demo/references/100% café #1.md"
    await editor.start(skill(), {name: "A spl\u200bit word."})
    assert editor.problems(name) == ["zero-width-text"]
