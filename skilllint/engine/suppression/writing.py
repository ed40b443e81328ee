"""Writes a suppression comment, and proves that it works and changes nothing else."""

from collections.abc import Iterator

from skilllint.engine.suppression.comments import comments_in
from skilllint.engine.suppression.context import CommentContext, Region
from skilllint.fs.base import Content
from skilllint.fs.paths import name_of, parent_of
from skilllint.lazy import regex
from skilllint.model.file import File
from skilllint.runtimes import ALL, runtime
from skilllint.runtimes.base import Source
from skilllint.syntax.text import Edit, Span, apply_edits, newline_of
from skilllint.syntax.yaml.tree import Node

_HASH, _HTML = "# {}", "<!-- {} -->"
_LANGUAGES = {
    _HASH: "py python sh bash zsh fish shell ps1 psm1 powershell rb ruby pl perl r yaml yml toml ini cfg conf env "
    "dotenv tf hcl dockerfile makefile gitignore",
    "// {}": "js javascript mjs cjs ts typescript mts cts go rs rust java kt swift c h cpp cs csharp jsonc json5",
    "/* {} */": "css scss",
    "-- {}": "sql lua",
    "REM {}": "bat cmd",
    _HTML: "html htm xml svg md markdown",
}
_MARGIN = regex(r"[ \t>]*+")
_CODING = regex(r"[ \t]*+#.{0,200}?coding[:=]")
_HEREDOC = regex(r"<<[-~]?[ \t]?[\"'\\]?([A-Za-z_]\w{0,60}+)")


def suppression_edit(file: File, line: int, rule: str) -> Edit | None:
    """Return an edit that suppresses a rule at a line, or None if any comment there would change the meaning."""
    if not file.is_text or file.text.encode() != file.data or not 1 <= line <= len(file.lines):
        return None
    return next((edit for edit in _candidates(file, line, rule) if _is_harmless(file, edit)), None)


def _candidates(file: File, line: int, rule: str) -> Iterator[Edit]:
    context, words = file.memo(CommentContext), f"skilllint: ignore[{rule}]"
    for comment in file.memo(comments_in):
        if comment.lines and line in comment.lines and not comment.kind:
            # A second comment would push this one away from its line.
            yield Edit(Span(comment.names[-1].span.end, comment.names[-1].span.end), f", {rule}")
    header = _header_lines(file, context)
    if line > header:
        yield from _beside(file, context, context.key_line_of(line), words)
    elif form := _HASH if context.frontmatter else _form_of(file):
        yield _new_line(file, header + 1, form.format(words if header == 1 else f"skilllint: ignore-file[{rule}]"))
    if line == 1 and file.is_markdown:
        yield _new_line(file, len(file.lines) + 1, _HTML.format(f"skilllint: ignore-file[{rule}]"))


def _header_lines(file: File, context: CommentContext) -> int:
    """Return how many lines must stay at the top: a delimiter, a shebang or Python's encoding line."""
    coding = [line for line in (1, 2) if not file.is_markdown and _CODING.match(file.text, *file.lines.span(line))]
    return max(coding, default=int(context.first_line_is_fixed))


def _beside(file: File, context: CommentContext, line: int, words: str) -> Iterator[Edit]:
    start, end = file.lines.span(line)
    text = file.text[start:end]
    indent = text[: len(text) - len(text.lstrip(" \t"))]
    margin = "".join(_MARGIN.findall(text)[:1])
    first = start + len(margin)
    region, fence = context.at(first), context.markdown.fence_at(first) if file.is_markdown else None
    is_closing = context.frontmatter is not None and context.frontmatter.delimiters.closing == (start, end)
    if is_closing or region in (Region.FRONTMATTER, Region.VALUE, Region.QUOTED_VALUE):
        yield _new_line(file, line, indent + _HASH.format(words))
    elif region is Region.SCRIPT:
        if (form := _form_of(file)) and _starts_a_statement(file.text[:start]):
            yield _new_line(file, line, indent + form.format(words))
    elif fence and fence.span.start < start:
        code = file.text[fence.span.start : start].partition("\n")[2]
        if (form := _form_for(fence.language)) and _starts_a_statement(code):
            yield _new_line(file, line, margin + form.format(words))
    elif text.startswith("|", len(margin)):  # A line between two rows would end the table.
        yield Edit(Span(end, end), " " + _HTML.format(words))
    elif fence or region is not Region.CODE_BLOCK:
        yield _new_line(file, line, margin + _HTML.format(words))


def _form_of(file: File) -> str | None:
    if file.is_markdown:
        return _HTML
    if form := _form_for(file.suffix[1:]) or _form_for(name_of(file.name).lower().strip(".").partition(".")[0]):
        return form
    first = file.text[slice(*file.lines.span(1))]
    if file.suffix or not first.startswith("#!"):
        return None
    return _form_for("js") if any(program in first for program in ("node", "deno", "bun", "tsx")) else _HASH


def _form_for(language: str) -> str | None:
    return next((form for form, languages in _LANGUAGES.items() if language in languages.split()), None)


def _starts_a_statement(above: str) -> bool:
    """Return False after a continued line, or in a long string or here-document, where a comment would be data."""
    if above.rstrip("\r\n").endswith(("\\", "^")) or any(above.count(quote) % 2 for quote in ('"""', "'''", "`")):
        return False
    opened = _HEREDOC.findall(above)
    return not opened or opened[-1] in map(str.strip, above.rpartition("<<")[2].splitlines()[1:])


def _new_line(file: File, line: int, text: str) -> Edit:
    start, newline = file.lines.span(line).start, newline_of(file.text)
    is_unended = line > len(file.lines) and not file.text.endswith("\n")
    return Edit(Span(start, start), newline * is_unended + text + newline)


def _is_harmless(file: File, edit: Edit) -> bool:
    data = apply_edits(file.text, [edit]).encode()
    edited = File(file.path, file.name, file.repository, file.settings)
    edited.content = Content(data, len(data))
    start, end = edit.span.start, edit.span.start + len(edit.text)
    written = [comment for comment in comments_in(edited) if comment.span.start < end and start < comment.span.end]
    return bool(written) and not written[0].kind and _meaning(edited) == _meaning(file)


def _meaning(file: File) -> object:
    context = file.memo(CommentContext)
    fields = context.frontmatter.fields if context.frontmatter else []
    source = Source(file.data, name_of(parent_of(file.path)))
    readings = [runtime(target).read(source) for target in ALL if context.is_read_by_runtimes]
    return [(field.key, field.text, field.node and _data(field.node)) for field in fields], readings


def _data(node: Node) -> object:
    return node.text, [_data(child) for child in node.children]
