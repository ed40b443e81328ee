"""The connection to the editor: pygls's server, the editor's capabilities and its process."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Generator
from contextlib import suppress
from threading import Thread
from typing import Any, NoReturn

from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from skilllint.server.publisher import Publisher, tell
from skilllint.server.session import Session
from skilllint.version import VERSION


class _AnsweredError(Exception):
    """Raised once a request has been answered with an error, to stop its handling."""


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """Answer with an error a request that is malformed or follows `shutdown`, which pygls leaves unanswered."""
        is_request = "jsonrpc" in data and "method" in data and isinstance(data.get("id"), int | str)
        if is_request and (self._shutdown or data["jsonrpc"] != self.VERSION or not isinstance(data["method"], str)):
            self._refuse(data["id"], JsonRpcInvalidRequest())
        try:
            return super().structure_message({"params": None} | data if is_request else data)
        except JsonRpcException:
            if is_request:
                self._refuse(data["id"], JsonRpcInvalidParams())
            raise

    def _refuse(self, request: int | str, error: JsonRpcException) -> NoReturn:
        self._send_response(request, error=error.to_response_error())
        raise _AnsweredError

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        _wake_on_ctrl_c()
        if params.capabilities.general:  # pygls would agree to the editor's favourite unit. All must know UTF-16.
            params.capabilities.general.position_encodings = None
        return (yield from super().lsp_initialize(params))


def _wake_on_ctrl_c() -> None:
    """Have Ctrl-C wake the loop. Otherwise one that comes just as it goes to sleep waits for the next message."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        with suppress(RuntimeError):  # Windows has no such handlers, and needs none.
            asyncio.get_running_loop().add_signal_handler(signal.SIGINT, sys.exit)


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls misplaces a partial change below a form feed or U+2028.
        super().__init__("skilllint", VERSION, types.TextDocumentSyncKind.Full, protocol_cls=_Protocol)
        self.session = Session()
        self.publisher = Publisher(self, self.session)
        self.polling: asyncio.Task[None] | None = None
        self.is_shut_down = False

    def shutdown(self) -> None:
        """Stop without waiting for the thread that reads standard input, which after Ctrl-C never returns."""
        self.thread_pool.shutdown(wait=False)

    def report_server_error(self, error: Exception, source: object) -> None:
        """Show an error's type to the user, but not its message, which could quote a secret."""
        if source is not FeatureRequestError and not isinstance(error, _AnsweredError):
            tell(self, f"a message from the editor could not be handled ({type(error).__name__})")


def capability(client: types.ClientCapabilities, path: str) -> Any:
    """Return the client's capability at a dotted path, or `()`, which is false and empty, if it has none."""
    part: object = client
    for name in path.split("."):
        part = getattr(part, name, None) or ()
    return part


def exit_with(process_id: int) -> None:
    """End the server when the editor's process is gone, even if something else holds its pipes open."""
    # On Windows, signal 0 is Ctrl-C. A process that cannot be seen from the start is outside this container.
    if os.name != "nt" and process_id > 0 and _is_running(process_id):
        Thread(target=_watch, args=(process_id,), daemon=True).start()


def _watch(process_id: int) -> None:
    while _is_running(process_id):
        time.sleep(1)
    os._exit(1)


def _is_running(process_id: int) -> bool:
    try:
        os.kill(process_id, 0)
    except (ProcessLookupError, OverflowError):
        return False
    except PermissionError:
        pass
    return True
