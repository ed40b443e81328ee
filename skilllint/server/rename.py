"""Renames a skill from its `name`, as one edit that the editor applies and can undo."""

import os
from contextlib import chdir
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from skilllint.engine.rename.ignore_forecast import refuse_ignore_change
from skilllint.engine.rename.plan import RenamePlan, Rewrite, plan_rename, some_of
from skilllint.engine.rename.target import shown
from skilllint.errors import UsageError
from skilllint.fs.paths import name_of, upward
from skilllint.secrets import mask
from skilllint.server.connection import Server, capability
from skilllint.server.converter import LspConverter
from skilllint.server.publisher import plain, tell
from skilllint.server.session import OpenSkillFile, Session
from skilllint.server.text_edits import text_edits
from skilllint.syntax.text import Span, decode


def name_range(opened: OpenSkillFile, position: types.Position) -> types.Range | None:
    """Return the place of the skill's name, without its quotes, if the position is on the `name` key or its value."""
    skill, file, encoder = opened
    field = skill.name_field
    if file is not skill.file or field is None:
        return None
    if not field.key_span.start <= encoder.offset(position) <= field.value_span.end:
        return None
    name = skill.summary.name
    start = file.text.find(name, *field.value_span)
    return encoder.range(Span(start, start + len(name)) if name and start >= 0 else field.value_span)


def rename(server: Server, params: types.RenameParams) -> types.WorkspaceEdit:
    server.session.reset()  # An edit that rests on a stale file would damage it.
    opened = server.session.opened(params.text_document.uri)
    if opened is None or name_range(opened, params.position) is None:
        raise _refusal("only a skill can be renamed: put the cursor on `name` in its SKILL.md")
    skill, patterns = opened.skill, opened.skill.settings.secret_patterns
    try:
        with chdir(skill.repository.top):  # Messages give paths from the working folder.
            plan = plan_rename(skill.path, params.new_name.strip(), server.session.disk)
            edit = _edit_for(plan, server)
    except UsageError as error:
        raise _refusal(mask(str(error), patterns)) from None
    except OSError as error:
        raise _refusal(f"the project could not be read: {error.strerror}") from None
    for note in plan.notes:
        tell(server, mask(note, patterns), types.MessageType.Info)
    return edit


def _refusal(message: str) -> JsonRpcException:
    return JsonRpcException(plain(message), types.LSPErrorCodes.RequestFailed.value)


def _edit_for(plan: RenamePlan, server: Server) -> types.WorkspaceEdit:
    session, abilities = server.session, capability(server.client_capabilities, "workspace.workspace_edit")
    if unsaved := [place for place in plan.moves if not os.path.lexists(place)]:
        raise UsageError(f"{some_of(unsaved)} is not on disk yet; save the skill first")
    try:
        if plan.moves and "rename" not in (getattr(abilities, "resource_operations", None) or ()):
            raise UsageError("this editor cannot rename a folder")
        if plan.relinks:
            raise UsageError(f"an editor cannot change where a link leads: {some_of([x.path for x in plan.relinks])}")
        refuse_ignore_change(plan)
        edits = [_text_edit(rewrite, session) for rewrite in plan.rewrites]
    except UsageError as error:
        advice = "save your files, and run `skilllint rename` in a terminal"
        raise UsageError(f"nothing was renamed: {error}; {advice}") from error
    if not plan.moves and not getattr(abilities, "document_changes", None):
        return types.WorkspaceEdit(changes={uri: changes for uri, _, changes in edits})
    steps: list[types.TextDocumentEdit | types.RenameFile] = [
        types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(uri=uri, version=version), changes)
        for uri, version, changes in edits
    ]
    for uri in (_folder_uri(place, session) for place in plan.moves):
        steps.append(types.RenameFile(uri, f"{uri.rpartition('/')[0]}/{quote(plan.name)}"))
    return types.WorkspaceEdit(document_changes=steps)


def _text_edit(rewrite: Rewrite, session: Session) -> tuple[str, int | None, list[types.TextEdit]]:
    """Return a file's URI, its version if it is open, and its edits."""
    file, new = rewrite
    real = session.disk.real_path(file.path)
    if decode(file.data).encode() != file.data:
        raise UsageError(f"{shown(file.path)} names the skill, and is not UTF-8")
    document = max(session.documents_at(real), key=lambda document: document.is_edited, default=None)
    encoder = document.encoder() if document else session.encoder(real)
    if not (edits := text_edits(encoder, decode(new), file.settings.secret_patterns)):
        raise UsageError(f"the change to {shown(file.path)} would touch a secret")
    return (document.uri, document.version, edits) if document else (LspConverter(session).uris(real)[0], None, edits)


def _folder_uri(place: str, session: Session) -> str:
    """Return a folder's URI as an open document spells it, so that the editor moves that buffer too."""
    for document in session.documents.values():
        for folder in upward(document.named):
            if name_of(folder) == name_of(place) and session.disk.in_real_folder(folder) == place:
                return Path(folder).as_uri()
    return LspConverter(session).uris(place)[0]
