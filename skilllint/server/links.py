"""Makes each mention of a bundled file a link that opens it."""

from lsprotocol import types

from skilllint.model.references.reference import references_in
from skilllint.server.converter import LspConverter
from skilllint.server.session import OpenSkillFile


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
