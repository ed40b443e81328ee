"""Renaming a skill from its `name`."""

import shutil
import string
from pathlib import Path
from random import Random

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from tests.server.editor import covered, edited, own_server
from tests.support import SKILL, git, skill, skilllint

pytestmark = pytest.mark.asyncio(loop_scope="session")

ON_NAME = skill("name: de‸mo")
OTHER = "skills/other/SKILL.md"
LINKING = skill(name="other", description="Sorts mail.", body="😀 See [it](../demo/SKILL.md).\n")


async def rename(editor, position, name="notes"):
    return await editor.client.text_document_rename_async(types.RenameParams(editor.named(), position, name))


def apply(editor, edit):
    """Applies an edit as an editor does, and saves."""
    for step in edit.document_changes:
        if isinstance(step, types.RenameFile):
            Path(to_fs_path(step.old_uri)).rename(to_fs_path(step.new_uri))
        else:
            path = Path(to_fs_path(step.text_document.uri))
            text = editor.buffers.get(path.relative_to(editor.folder).as_posix())
            assert (text is None) == (step.text_document.version is None)
            path.write_bytes(edited(text or path.read_bytes().decode(), step.edits).encode())


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (ON_NAME, "demo"),
        (skill('name: "‸demo"'), "demo"),
        (skill(description="‸Use it."), None),
        (skill(body="‸a"), None),
    ],
)
async def test_only_the_name_can_be_renamed(editor, text, name):
    params = types.PrepareRenameParams(editor.named(), await editor.start(text))
    place = await editor.client.text_document_prepare_rename_async(params)
    assert (place and covered(editor.buffers[SKILL], place)) == name


@pytest.mark.parametrize("name", ["notes", "123"])
async def test_it_does_what_the_command_does(editor, tmp_path, name):
    position = await editor.start(ON_NAME, {OTHER: LINKING.replace("\n", "\r\n"), "README.md": "[a](skills/demo/)\n"})
    copy = shutil.copytree(editor.folder, tmp_path / "copy")
    edit = await rename(editor, position, name)
    assert files_in(editor.folder) == files_in(copy)
    assert skilllint(copy, "rename", "demo", name).returncode == 0
    apply(editor, edit)
    assert files_in(editor.folder) == files_in(copy)


async def test_unsaved_text_counts_and_no_secret_is_sent(editor):
    token = "ghp_" + "".join(Random(1).choices(string.ascii_letters + string.digits, k=36))
    position = await editor.start(ON_NAME, {OTHER: skill(name="other")})
    unsaved = f"{LINKING}[a](../demo/SKILL.md) {token} [b](../demo/SKILL.md)\n"
    await editor.open(OTHER, unsaved)
    edit = await rename(editor, position)
    assert token[4:16] not in repr(edit)
    apply(editor, edit)
    assert (editor.folder / OTHER).read_text(encoding="utf-8") == unsaved.replace("../demo/", "../notes/")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("My Notes", "`my-notes` would do"),
        ("other", "^skills/other is already"),
        ("demo", "nothing"),
    ],
)
async def test_a_refusal_says_why(editor, name, message):
    position = await editor.start(ON_NAME, {OTHER: LINKING})
    with pytest.raises(JsonRpcException, match=message):
        await rename(editor, position, name)


async def test_a_link_to_the_skill_is_left_to_the_command(editor):
    position = await editor.start(ON_NAME)
    (editor.folder / ".claude/skills").mkdir(parents=True)
    (editor.folder / ".claude/skills/demo").symlink_to("../../skills/demo")
    with pytest.raises(JsonRpcException, match=r"link leads: \.claude/skills/demo; .*`skilllint rename`"):
        await rename(editor, position)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({".gitignore": "skills/demo/.env\n"}, "no longer ignore skills/demo/.env"),
        ({".git/info/exclude": "**/demo/.env\n"}, "no longer ignore skills/demo/.env"),
        ({".gitignore": ".env\nnotes/\n"}, "would then ignore skills/demo/SKILL.md"),
    ],
)
async def test_a_change_to_what_git_ignores_is_refused(editor, rules, message):
    git(editor.folder, "init", "-q")
    position = await editor.start(ON_NAME, {"skills/demo/.env": "A=1\n", **rules})
    with pytest.raises(JsonRpcException, match=message):
        await rename(editor, position)


@pytest.mark.parametrize("holder", [".gitignore", "skills/demo/.gitignore", ".git/info/exclude"])
async def test_files_that_stay_ignored_are_no_obstacle(editor, holder):
    git(editor.folder, "init", "-q")
    position = await editor.start(
        ON_NAME, {"skills/demo/.env": "A=1\n", "skills/demo/out/a": "", holder: ".env\nout/\n"}
    )
    apply(editor, await rename(editor, position))
    assert git(editor.folder, "ls-files", "-oi", "--exclude-standard") == "skills/notes/.env\nskills/notes/out/a\n"


async def test_an_editor_that_cannot_rename_folders_is_told(tmp_path):
    async with own_server(tmp_path, types.ClientCapabilities()) as editor:
        with pytest.raises(JsonRpcException, match="cannot rename a folder"):
            await rename(editor, await editor.start(ON_NAME))
