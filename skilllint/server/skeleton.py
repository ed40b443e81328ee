"""Offers the skill that `skilllint new` would write, in a skill file that is still empty."""

from lsprotocol import types

from skilllint.engine.skeleton import skeleton_for
from skilllint.errors import UsageError
from skilllint.fs.paths import name_of
from skilllint.lazy import regex
from skilllint.server.document import OpenDocument
from skilllint.server.session import Session
from skilllint.syntax.text import Span, line_around

TITLE = "Start a new skill"
_BARELY_BEGUN = regex(r"\ufeff?+\s*+[A-Za-z]{0,10}+\s*+")  # Most editors ask only once a letter has been typed.


def skeleton_text(session: Session, document: OpenDocument) -> str | None:
    if name_of(document.path) != "SKILL.md" or not _BARELY_BEGUN.fullmatch(document.text):
        return None
    try:
        return skeleton_for(document.named, None, session.disk).text
    except UsageError:  # Such as in a folder whose name no skill can have.
        return None


def skeleton_items(session: Session, document: OpenDocument, position: types.Position) -> list[types.CompletionItem]:
    if not (text := skeleton_text(session, document)):
        return []
    # An item's own edit must stay on the cursor's line, and the frontmatter must come first in the file.
    encoder = document.encoder()
    start, end = line_around(encoder.text, encoder.offset(position))
    above, below = Span(encoder.start, start), encoder.text[end:]
    if below.strip():
        return []
    return [
        types.CompletionItem(
            "skill",
            kind=types.CompletionItemKind.Snippet,
            detail=TITLE,
            insert_text_mode=types.InsertTextMode.AsIs,
            text_edit=types.TextEdit(encoder.range(Span(start, end)), text.rstrip("\n") if below else text),
            additional_text_edits=[types.TextEdit(encoder.range(above), "")] if above.start < above.end else None,
        )
    ]
