"""Answers each of the editor's messages."""

import asyncio
import gc
import logging
import os
from collections.abc import Callable

from lsprotocol import types

from skilllint.errors import UsageError
from skilllint.fs.real import RealFileSystem
from skilllint.server.actions import FIX_ALL, MAKE_EXECUTABLE, QUICK_FIX, REWRITE, Actions
from skilllint.server.completion import TRIGGERS, complete
from skilllint.server.connection import Server, capability
from skilllint.server.converter import LspConverter
from skilllint.server.document import OpenDocument, path_of
from skilllint.server.hover import definition, hover, links
from skilllint.server.publisher import tell
from skilllint.server.rename import name_range, rename
from skilllint.server.skeleton import skeleton_items

server = Server()
session, publisher = server.session, server.publisher


def serve() -> int:
    """Serve until the editor sends `exit` or goes away, and return the exit code."""
    logging.disable()  # pygls logs whole messages, and with them any secret in a buffer.
    os.chdir(os.path.abspath(os.sep))  # The folder that it was started in may be deleted.
    gc.freeze()  # Otherwise every full collection walks the protocol's classes, in the middle of a keystroke.
    server.start_io()
    return 0 if server.is_shut_down else 1


@server.feature(types.INITIALIZED)
def on_initialized(_: types.InitializedParams) -> None:
    on_folders_changed(None)
    server.polling = asyncio.create_task(publisher.poll())
    if capability(server.client_capabilities, "workspace.did_change_watched_files.dynamic_registration"):
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
        watching = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        server.client_register_capability(types.RegistrationParams([watching]))


@server.feature(types.SHUTDOWN)
def on_shutdown(_: None) -> None:
    server.is_shut_down = True
    publisher.stop()
    if server.polling:
        server.polling.cancel()


@server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def on_folders_changed(_: types.DidChangeWorkspaceFoldersParams | None) -> None:
    uris = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri or ""]
    session.folders = {RealFileSystem().real_path(path): path for path in map(path_of, uris) if path}
    publisher.refresh()


@server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
def on_configuration_changed(_: types.DidChangeConfigurationParams) -> None:
    publisher.refresh()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def on_files_changed(params: types.DidChangeWatchedFilesParams) -> None:
    paths = (path_of(change.uri) for change in params.changes)
    if any(session.depends_on(path) for path in paths if path):
        publisher.refresh(*session.documents.values())


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def on_open(params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    if path := path_of(item.uri):
        session.documents[item.uri] = OpenDocument(item.uri, path, item.text, item.version)
        publisher.refresh(session.documents[item.uri])


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def on_change(params: types.DidChangeTextDocumentParams) -> None:
    document = session.documents.get(params.text_document.uri)
    if document and params.content_changes:
        matters = session.edit(document, params.content_changes[-1].text, params.text_document.version)
        if matters:
            publisher.update(document)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def on_save(params: types.DidSaveTextDocumentParams) -> None:
    if document := session.documents.get(params.text_document.uri):
        document.is_edited = False
        publisher.refresh(document)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def on_close(params: types.DidCloseTextDocumentParams) -> None:
    if session.documents.pop(params.text_document.uri, None):
        publisher.refresh()


@server.feature(types.TEXT_DOCUMENT_HOVER)
def on_hover(params: types.HoverParams) -> types.Hover | None:
    opened = session.opened(params.text_document.uri)
    return opened and hover(opened, params.position)


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=TRIGGERS))
def on_completion(params: types.CompletionParams) -> types.CompletionList:
    opened = session.opened(params.text_document.uri)
    if opened is None:
        return types.CompletionList(is_incomplete=False, items=[])
    skeleton = skeleton_items(session, session.documents[params.text_document.uri], params.position)
    return types.CompletionList(is_incomplete=False, items=skeleton or complete(opened, params.position))


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def on_prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
    opened = session.opened(params.text_document.uri)
    return opened and name_range(opened, params.position)


@server.feature(types.TEXT_DOCUMENT_RENAME, types.RenameOptions(prepare_provider=True))
def on_rename(params: types.RenameParams) -> types.WorkspaceEdit:
    return rename(server, params)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_LINK)
def on_links(params: types.DocumentLinkParams) -> list[types.DocumentLink]:
    opened = session.opened(params.text_document.uri)
    return links(opened, LspConverter(session)) if opened else []


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def on_definition(params: types.DefinitionParams) -> types.Location | None:
    opened = session.opened(params.text_document.uri)
    return opened and definition(opened, LspConverter(session), params.position)


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL], resolve_provider=True))
def on_code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
    actions = _actions(params.text_document.uri)
    return actions.offered(params.range, params.context.only) if actions else []


@server.feature(types.CODE_ACTION_RESOLVE)
def on_resolve(action: types.CodeAction) -> types.CodeAction:
    if action.kind == FIX_ALL and (actions := _actions(str(action.data))):
        action.edit = actions.fix_all()
    return action


@server.command(MAKE_EXECUTABLE)
def on_make_executable(uri: str) -> None:
    _change_on_disk(uri, Actions.make_executable)


@server.command(REWRITE)
def on_rewrite(uri: str, rule: str) -> None:
    if _change_on_disk(uri, lambda actions: actions.rewrite(rule)):
        tell(server, "the file was rewritten on disk; reload it if your editor does not", types.MessageType.Info)


def _change_on_disk(uri: str, change: Callable[[Actions], None]) -> bool:
    session.reset()
    try:
        if actions := _actions(uri):
            change(actions)
        return actions is not None
    except UsageError as error:
        tell(server, str(error), types.MessageType.Error)
        return False
    finally:
        publisher.refresh()


def _actions(uri: str) -> Actions | None:
    document = session.documents.get(uri)
    return Actions(session, document, server.client_capabilities) if document else None
