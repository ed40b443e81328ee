"""The skeleton, and the completion of anchors, tools and a script's arguments."""

import string
from random import Random

import pytest
from lsprotocol import types

from tests.server.editor import edited
from tests.support import SKILL, skill, skilllint

pytestmark = pytest.mark.asyncio(loop_scope="session")

TOKEN = "ghp_" + "".join(Random(1).choices(string.ascii_letters + string.digits, k=36))
SCRIPT = f"""\
import argparse

parser = argparse.ArgumentParser(add_help=False)
parser.add_argument("--verbose", action="store_true")
parser.add_argument("--format", choices=["json", "plain text", "{TOKEN}"])
commands = parser.add_subparsers()
add = commands.add_parser("add", add_help=False)
add.add_argument("kind", choices=["note", "task"])
add.add_argument("--due")
commands.add_parser("list", add_help=False)
parser.parse_args()
"""
FILES = {
    "skills/demo/references/my guide.md": f"# Guide\n\n## Set-up, part 1\n\n## Guide\n\n## {TOKEN}\n\n```\n# no\n```\n",
    "skills/demo/scripts/run.py": SCRIPT,
    "skills/other/SKILL.md": skill(name="other", description="Sorts mail.", body="# Mail\n"),
}
TOP = {"add", "list", "--verbose", "--format"}


async def completions(editor, text, files=FILES):
    """What the buffer becomes with each item, by label."""
    position = await editor.start(text, files)
    answer = await editor.client.text_document_completion_async(types.CompletionParams(editor.named(), position))
    edits = {item.label: [item.text_edit, *(item.additional_text_edits or ())] for item in answer.items}
    return {label: edited(editor.buffers[SKILL], each) for label, each in edits.items()}


@pytest.mark.parametrize("text", ["‸", "sk‸", "\n\n‸\n", "\r\n ‸"])
async def test_an_empty_file_is_offered_what_the_command_writes(editor, tmp_path, text):
    skilllint(tmp_path, "new", "skills/demo")
    offered = await completions(editor, text, {})
    assert offered == {"skill": (tmp_path / SKILL).read_text()}
    await editor.type(offered["skill"])
    assert editor.problems() == []


async def test_the_skeleton_is_a_quick_fix_in_a_file_that_was_never_saved(editor):
    await editor.open(text="")
    await editor.apply((await editor.actions())[0])
    assert editor.buffers[SKILL].startswith("---\nname: demo\n")
    assert editor.problems() == []


async def test_the_skeleton_never_replaces_what_was_written(editor):
    assert await completions(editor, "My steps\n‸") == {}
    assert "Start a new skill" not in [action.title for action in await editor.actions()]


@pytest.mark.parametrize(
    ("body", "labels"),
    [
        ("# Café 😀 menu\n\n[a](#‸)", {"café--menu"}),
        ("[a](references/my%20guide.md#‸)", {"guide", "set-up-part-1", "guide-1"}),
        ("[a](<references/my guide.md#s‸>)", {"guide", "set-up-part-1", "guide-1"}),
        ("[a]: ../other/SKILL.md#‸", {"mail"}),
        ("[a](gone.md#‸)", set()),
        ("[a](scripts/run.py#‸)", set()),
        ("# A\n\n[a](https://example.com/#‸)", set()),
        ("# A\n\nIssue #‸", set()),
    ],
)
async def test_anchors(editor, body, labels):
    assert set(await completions(editor, skill(body=body))) == labels


async def test_an_anchor_is_replaced_whole(editor):
    offered = await completions(editor, skill(body="# Set up\n\n[a](#se‸t-it)\n"))
    assert offered == {"set-up": skill(body="# Set up\n\n[a](#set-up)\n")}


@pytest.mark.parametrize(
    "header",
    [
        "allowed-tools: ‸",
        "allowed-tools: Bash(git add:*) Gr‸",
        'allowed-tools: "Read,‸"',
        "allowed-tools: [Read, ‸]",
        "allowed-tools:\n  - Read\n  - ‸",
        "disallowed-tools:\n- Gr‸",
    ],
)
async def test_tools(editor, header):
    offered = await completions(editor, skill(header))
    assert offered["Grep"] == skill(header.replace("Gr‸", "‸").replace("‸", "Grep"))


@pytest.mark.parametrize(
    "header",
    [
        "allowed-tools: Bash(git ‸)",
        "allowed-tools:‸",
        "allowed-tools: Read\npaths:\n  - ‸",
        "allowed-tools: A\n‸",
    ],
)
async def test_no_tools_elsewhere(editor, header):
    assert "Grep" not in await completions(editor, skill(header))


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("‸", TOP),
        ("--‸", TOP),
        ("--verbose \\\n  ‸", TOP),
        ("--format json ‸", TOP),
        ("--format=json ‸", TOP),
        ("--format ‸", {"json", "plain text"}),
        ("--format=‸", {"json", "plain text"}),
        ("add ‸", {"note", "task", "--due"}),
        ("add note ‸", {"--due"}),
        ("add --due ‸", set()),
        ("list\n‸", set()),
        ("list | sort ‸", set()),
        ("> ‸", set()),
    ],
)
async def test_a_scripts_arguments(editor, typed, labels):
    offered = await completions(editor, skill(body=f"```sh\npython3 scripts/run.py {typed}\n```\n"))
    assert {label for label in offered if "/" not in label} == labels


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("--fo‸rm", "--format", "--format"),
        ("--format=j‸", "json", "--format=json"),
        ("--format ‸", "plain text", "--format 'plain text'"),
    ],
)
async def test_an_argument_in_a_code_span(editor, typed, label, result):
    body = "😀 Run `python3 scripts/run.py {}` first.\n"
    assert (await completions(editor, skill(body=body.format(typed))))[label] == skill(body=body.format(result))


async def test_no_argument_is_offered_after_a_code_span(editor):
    assert await completions(editor, skill(body="Run `python3 scripts/run.py` ‸")) == {}
