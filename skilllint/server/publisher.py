"""Decides when to check, and keeps the editor's diagnostics equal to the latest findings."""

import asyncio
from collections.abc import Iterable
from time import perf_counter

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from skilllint.engine.diagnostics import on_archive
from skilllint.engine.results import Crash
from skilllint.engine.runner import describe_crash
from skilllint.records import NamedTuple
from skilllint.secrets import mask
from skilllint.server.converter import LspConverter
from skilllint.server.document import OpenDocument
from skilllint.server.session import Session, SessionResult
from skilllint.terminal import inert

_QUICK_SECONDS = 0.02  # Keystrokes queue up behind a slower check, so the next one waits a moment to take them all.
_PAUSE_SECONDS = 0.3  # In typing. Then the other open skills catch up.
_GATHER_SECONDS = 0.01  # Opens and file events come in bursts.
_POLL_SECONDS = 1.0


class _Published(NamedTuple):
    path: str
    diagnostics: list[types.Diagnostic]


class Publisher:
    def __init__(self, server: LanguageServer, session: Session) -> None:
        self._server = server
        self._session = session
        self._published: dict[str, _Published] = {}
        """The diagnostics that the editor now shows, by URI."""
        self._awaited: dict[str, OpenDocument] = {}
        """The documents that the next check publishes first, even if their diagnostics have not changed."""
        self._shown_messages: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._is_refresh_due = False
        self._wait = 0.0
        self._last_edit = 0.0

    def refresh(self, *awaited: OpenDocument) -> None:
        """Drop all caches, and schedule a check of every open document."""
        self._session.reset()
        self._awaited.update((document.uri, document) for document in awaited)
        if not self._is_refresh_due:
            self._is_refresh_due = True
            self._schedule(_GATHER_SECONDS)

    def update(self, edited: OpenDocument) -> None:
        self._last_edit = perf_counter()
        is_scheduled = self._is_refresh_due or bool(self._awaited)
        self._awaited[edited.uri] = edited
        if not is_scheduled:
            self._schedule(self._wait)

    async def poll(self) -> None:
        """Watch for changes that the editor does not report, less often the more files there are."""
        while True:
            while perf_counter() - self._last_edit < _PAUSE_SECONDS:  # The search would hold up a keystroke.
                await asyncio.sleep(_PAUSE_SECONDS)
            started, disk = perf_counter(), self._session.disk
            has_changed = await asyncio.to_thread(disk.has_changed) if self._session.documents else False
            if has_changed and disk is self._session.disk:
                self.refresh()
            await asyncio.sleep(min(max(_POLL_SECONDS, 100 * (perf_counter() - started)), 5 * _POLL_SECONDS))

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _schedule(self, seconds: float) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._run)

    def _run(self) -> None:
        session, started = self._session, perf_counter()
        awaited = [document for uri, document in self._awaited.items() if session.documents.get(uri) is document]
        is_typing = bool(awaited) and not self._is_refresh_due
        self._awaited, self._is_refresh_due = {}, False
        if session.is_approximate and not is_typing:
            session.reset()
        try:
            result = session.check(awaited if is_typing else session.documents.values())
            covers = result.selection.workspace.covers
            is_whole = not is_typing or all(covers(document.path) for document in session.documents.values())
            self._publish(result, awaited, is_whole=is_whole)
        except Exception as error:
            session.reset()
            self._tell([_crash_message(describe_crash("", "", error))])
            return
        if is_typing:
            took = perf_counter() - started
            self._wait = min(took, 1) / 10 if took > _QUICK_SECONDS else 0
            if session.is_approximate or not is_whole:
                self._schedule(_PAUSE_SECONDS)

    def _publish(self, result: SessionResult, awaited: list[OpenDocument], *, is_whole: bool) -> None:
        """Send the diagnostics that changed. Unless `is_whole`, files that were not checked keep theirs."""
        converter, covers = LspConverter(self._session), result.selection.workspace.covers
        latest = {document.uri: _Published(document.path, []) for document in awaited}
        for found in map(on_archive, result.report.diagnostics):
            for uri in converter.uris(found.path) if is_whole or covers(found.path) else ():
                latest.setdefault(uri, _Published(found.path, [])).diagnostics.append(converter.diagnostic(found))
        messages = [*result.report.notes, *map(_crash_message, result.report.crashes)]
        for path, error in self._session.broken.items():
            for uri in converter.uris(path):
                latest[uri] = _Published(path, [converter.bad_settings(error)])
            if not self._session.documents_at(path):
                messages.append(f"{path}:{error.line}: {error.reason}; the file is set aside until it is mended")
        for uri, (path, _) in self._published.items():
            if is_whole or covers(path):
                latest.setdefault(uri, _Published(path, []))
        for uri, published in latest.items():
            if published != self._published.get(uri) or self._session.documents.get(uri) in awaited:
                self._send(uri, published)
        self._tell(messages)

    def _send(self, uri: str, published: _Published) -> None:
        document = self._session.documents.get(uri)
        version = document.version if document else None
        params = types.PublishDiagnosticsParams(uri=uri, diagnostics=published.diagnostics, version=version)
        self._server.text_document_publish_diagnostics(params)
        if published.diagnostics:
            self._published[uri] = published
        else:
            self._published.pop(uri, None)

    def _tell(self, messages: Iterable[str]) -> None:
        """Show each message once, and not on every keystroke."""
        for message in messages:
            if message not in self._shown_messages:
                self._shown_messages.add(message)
                tell(self._server, message)


def _crash_message(crash: Crash) -> str:
    return f"{crash.rule or 'a check'} failed ({crash.error}); the fault is ours, not the skill's: please report it"


def tell(server: LanguageServer, message: str, kind: types.MessageType = types.MessageType.Warning) -> None:
    server.window_show_message(types.ShowMessageParams(type=kind, message=f"skilllint: {plain(message)}"))


def plain(message: str) -> str:
    """Make a message safe to show. VS Code would turn `[text](target)` into a link, which may run a command."""
    return inert(mask(message)).replace("](", "] (")
