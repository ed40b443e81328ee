"""Times the language server from an edit to its diagnostics, over real stdio."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

_TYPED = "Sorts the rows, and notes: each gap (see scripts/count.py). "  # On the way it breaks the YAML, and mends it.
_KEYSTROKE_SECONDS = 0.03


class Editor:
    def __init__(self, skilllint: Path, folder: Path, environment: dict[str, str]) -> None:
        command, pipe = [str(skilllint), "server"], subprocess.PIPE
        self._server = subprocess.Popen(command, cwd=folder, env=environment, stdin=pipe, stdout=pipe)
        self._version = 0
        self._send("initialize", {"capabilities": {}, "rootUri": folder.as_uri(), "processId": None}, id=1)
        self._await(lambda message: message.get("id") == 1)
        self._send("initialized", {})

    def open(self, path: Path) -> float:
        item = {"languageId": "markdown", "text": path.read_text(encoding="utf-8")}
        return self._time("textDocument/didOpen", path, item, {})

    def change(self, path: Path, text: str) -> float:
        return self._time("textDocument/didChange", path, {}, {"contentChanges": [{"text": text}]})

    def quit(self) -> None:
        self._send("shutdown", None, id=2)
        self._await(lambda message: message.get("id") == 2)
        self._send("exit", None)
        self._server.wait()

    def _time(self, method: str, path: Path, item: dict[str, Any], more: dict[str, Any]) -> float:
        """In milliseconds, until the diagnostics for that very version have been read."""
        self._version += 1
        document, started = {"uri": path.as_uri(), "version": self._version}, time.perf_counter()
        self._send(method, {"textDocument": document | item, **more})
        self._await(lambda message: document.items() <= message.get("params", {}).items())
        return 1000 * (time.perf_counter() - started)

    def _send(self, method: str, params: object, **more: int) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _await(self, is_answer: Callable[[dict[str, Any]], bool]) -> None:
        output = self._server.stdout
        assert output
        while header := output.readline():
            while output.readline().strip():
                pass
            message = json.loads(output.read(int(header.partition(b":")[2])))
            if message.get("method") == "window/showMessage":
                sys.exit(message["params"]["message"])
            if is_answer(message):
                return
        sys.exit("the server stopped")


def keystrokes(text: str, offset: int, typed: str) -> Iterator[str]:
    """Types it, deletes it, and starts again."""
    for length in cycle([*range(1, len(typed)), *range(len(typed), -1, -1)]):
        yield text[:offset] + typed[:length] + text[offset:]


def latencies(editor: Editor, skill_file: Path, edits: int) -> dict[str, list[float]]:
    """Type in each part of a skill file, and return the milliseconds that each edit took. Nothing is saved."""
    text = skill_file.read_text(encoding="utf-8")
    editor.open(skill_file)
    places = {
        "name": (text.index("name: ") + len("name: "), "sorting-rows-"),
        "description": (text.index("description: ") + len("description: "), _TYPED),
        "body": (len(text), _TYPED),
    }
    times: dict[str, list[float]] = {label: [] for label in places}
    for label, (offset, typed) in places.items():
        for edited in islice(keystrokes(text, offset, typed), edits):
            time.sleep(_KEYSTROKE_SECONDS)
            times[label].append(editor.change(skill_file, edited))
    editor.quit()
    return times
