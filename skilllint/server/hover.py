"""What the editor shows on a key, a description or a path: hover text and document links."""

from collections.abc import Iterator

from lsprotocol import types

from skilllint.engine.readings import group_alike, masked_load_results, notes_of
from skilllint.lazy import regex
from skilllint.messages import count, listing
from skilllint.model.catalog.load_results import LoadResult
from skilllint.model.catalog.tokens import estimate_tokens
from skilllint.model.references.reference import references_in
from skilllint.model.skill import Skill
from skilllint.runtimes import IDS, keys_of, runtime
from skilllint.server.converter import LspConverter
from skilllint.server.session import OpenSkillFile
from skilllint.syntax.keys import meant_key
from skilllint.syntax.text import collapse
from skilllint.terminal import inert

_LONGEST_DESCRIPTION = 2000
_BACKTICKS = regex(r"`+")
_CODE_OR_MARKUP = regex(r"(`[\w -]++`)|([\\`*_~\[\]<>&!#$@|:.])")


def links(opened: OpenSkillFile, converter: LspConverter) -> list[types.DocumentLink]:
    skill, file, encoder = opened
    return [
        types.DocumentLink(encoder.range(reference.span), converter.uris(reference.path)[0])
        for reference in (references_in(skill, file) if file.is_markdown else ())
        if reference.written and reference.path and not skill.repository.disk.is_folder(reference.path)
    ]


def definition(opened: OpenSkillFile, converter: LspConverter, position: types.Position) -> types.Location | None:
    """Return the file linked at a position, for editors that cannot follow document links."""
    top = types.Range(types.Position(0, 0), types.Position(0, 0))
    under = (link for link in links(opened, converter) if link.range.start <= position <= link.range.end)
    return next((types.Location(link.target, top) for link in under if link.target), None)


def hover(opened: OpenSkillFile, position: types.Position) -> types.Hover | None:
    skill, file, encoder = opened
    offset = encoder.offset(position)
    fields = skill.frontmatter.fields if file is skill.file else []
    field = next((field for field in fields if field.span.start <= offset <= field.span.end), None)
    if field is None:
        return None
    is_on_key = offset <= field.key_span.end
    parts = [about_key(field.key, skill)] if is_on_key else []
    if field.key == "description":
        parts += _readings(skill)
    if not parts:
        return None
    content = types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(parts))
    return types.Hover(content, encoder.range(field.key_span if is_on_key else field.span))


def about_key(key: str, skill: Skill) -> str:
    """Return Markdown that explains a frontmatter key. An unknown key is never repeated in it."""
    if (known := keys_of(IDS).get(key)) is None:
        meant = meant_key(key)
        return "No runtime that skilllint knows reads this key." + (f" Did you mean `{meant}`?" if meant else "")
    readers = [target for target in IDS if key in runtime(target).fields]
    others = [target for target in skill.targets if target not in readers]
    parts = [f"**`{key}`**: {known.meaning}"]
    if known.values:
        values = ", ".join(f"`{value}`" for value in known.values)
        parts.append(f"{'Values' if known.is_closed else 'Usual values'}: {values}.")
    if readers:
        parts.append(f"Read by {listing(map(_title, readers))}.")
    if others:
        parts.append(f"Among this skill's targets, not read by {listing(map(_title, others))}.")
    return "\n\n".join(parts)


def _readings(skill: Skill) -> Iterator[str]:
    for group in group_alike(masked_load_results(skill)):
        first = group[0]
        yield f"**{listing(_title(result.target) for result in group)}**: {first.result}{_cost(first)}"
        if first.is_loaded:
            yield _fenced(collapse(first.description or "(no description)"))
        if notes := notes_of(group):
            yield "\n".join(f"- {_as_text(note)}" for note in notes)


def _cost(result: LoadResult) -> str:
    tokens = estimate_tokens(len((result.description or "").encode(errors="replace")))
    return f", about {count(tokens, 'token')}" if result.is_loaded else ""


def _title(target: str) -> str:
    model = runtime(target)
    return model.title if model.version else f"{model.title} (by its documentation)"


def _fenced(text: str) -> str:
    text = inert(text if len(text) <= _LONGEST_DESCRIPTION else text[:_LONGEST_DESCRIPTION] + "...")
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
    return f"{fence}text\n{text}\n{fence}"


def _as_text(note: str) -> str:
    """Escape the Markdown in a note, which can quote the author's key."""
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or "\\" + match[2], inert(note))
