"""Finds the code in a skill's Markdown. Comments count too, since an agent reads them."""

from collections.abc import Iterator
from textwrap import dedent

from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.model.inventory.items import Code, Item, Topic, Trigger, known_hosts_in
from skilllint.model.skill import Skill
from skilllint.model.step_limit import documents_past_limit
from skilllint.model.steps.blocks import (
    SHELL_LANGUAGES,
    Origin,
    ShellBlock,
    fenced_blocks,
    inline_blocks,
    inside_fence,
    unfenced_blocks,
)

_SUFFIXES = {
    **dict.fromkeys(["python", "python3", "py"], ".py"),
    **dict.fromkeys(["javascript", "js", "mjs", "cjs", "node", "jsx"], ".js"),
    **dict.fromkeys(["typescript", "ts"], ".ts"),
    "tsx": ".tsx",
}
_OTHER_LANGUAGES = ("ruby", "rb", "perl", "php", "r", "lua", "applescript", "fish", "powershell", "pwsh", "ps1")
_QUOTATION = regex(r"(?m)^[ \t]*+> ?")
_LOADED = regex(
    r"""(?i)(?:\bsrc=|\baction=|\burl\(|@import |<link [^<>]{0,200}?href=)["']?(https?://[^\s"'<>)]{1,300}+)"""
)
_MOST_FENCES = 2000


def code_in(file: File, skill: Skill) -> Iterator[tuple[Code, ShellBlock | None] | Item]:
    """Yield each piece of code, with its block if it is shell text."""
    if file.is_too_long_to_parse or file in skill.memo(documents_past_limit):
        yield Item(Topic.UNREAD, "a document past the parser's limits", file)
        return
    step, inline = Code(file, file, Trigger.STEP), inline_blocks(skill) if file is skill.file else []
    yield from ((step._replace(when=Trigger.LOAD, is_unasked=True), block) for block in inline)
    fenced = file.memo(fenced_blocks)
    taken = {block.span.start for block in (*inline, *fenced)}
    body = skill.frontmatter.delimiters.body_start if file is skill.file else 0
    unfenced = (block for block in file.memo(unfenced_blocks) if block.span.start not in taken)
    blocks = [*fenced, *(block for block in unfenced if block.span.start >= body and " " in block.text)]
    for number, fence in enumerate(file.markdown.fences):
        span = inside_fence(fence, file.text)
        text, language = file.text[slice(*span)], fence.language
        if number == _MOST_FENCES:
            yield step.item(Topic.UNREAD, "more blocks of code than are read", fence.start)
            break
        if language in _SUFFIXES:
            text = _QUOTATION.sub("", text) if text.lstrip().startswith(">") else text
            yield step.part(dedent(text.replace("\r\n", "\n")), _SUFFIXES[language], span.start), None
        elif language in ("html", "css"):
            yield from loaded_hosts(step.part(text, ".html", span.start))
        elif language in _OTHER_LANGUAGES:
            yield step.item(Topic.UNREAD, "code in another language", fence.start)
        elif language in (*SHELL_LANGUAGES, "") and span.start not in taken and not (inline and fence.info == "!"):
            blocks.append(ShellBlock(file, Origin.FENCE, span, "sh"))  # It has a shebang, or a `!` that does nothing.
    yield from ((step, block) for block in blocks)


def loaded_hosts(page: Code) -> Iterator[Item]:
    """Yield the hosts from which a web page or style sheet loads something, or to which it sends a form."""
    for address in _LOADED.finditer(page.source.text):
        yield from (page.item(Topic.HOSTS, host, address.start(1)) for host in known_hosts_in(address[1]))
