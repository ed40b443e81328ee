"""How the server's process starts and ends."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from skilllint.server.actions import REWRITE
from tests.server.editor import COMMAND, CONFIG, PATIENCE_SECONDS


def framed(*messages):
    bodies = (m if isinstance(m, bytes) else json.dumps({"jsonrpc": "2.0", **m}).encode() for m in messages)
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def serve(*messages, options=()):
    command, data = [*COMMAND, *options], framed(*messages)
    return subprocess.run(command, input=data, capture_output=True, env=CONFIG.server_env, timeout=PATIENCE_SECONDS)


START = [{"id": 1, "method": "initialize", "params": {"capabilities": {}}}, {"method": "initialized", "params": {}}]
SHUTDOWN, EXIT = {"id": 2, "method": "shutdown"}, {"method": "exit"}


@pytest.mark.parametrize(("ending", "code"), [([SHUTDOWN, EXIT], 0), ([EXIT], 1), ([], 1)])
def test_the_exit_code_tells_whether_it_was_shut_down(ending, code):
    done = serve(*START, *ending)
    assert (done.returncode, done.stderr) == (code, b"")


def test_a_malformed_message_stops_nothing_and_is_not_repeated():
    unopened = {"textDocument": {"uri": "file:///a.md", "version": 1}, "contentChanges": [{"text": "private"}]}
    faulty = [
        b"{private",
        {"method": "textDocument/didOpen", "params": {"textDocument": "private"}},
        {"method": "textDocument/didChange", "params": unopened},
    ]
    done = serve(*START, *faulty, SHUTDOWN, EXIT)
    assert done.returncode == 0
    assert b"private" not in done.stdout + done.stderr


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_ctrl_c_ends_it():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would pass on that it is ignored.
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=CONFIG.server_env) as server:
        server.stdin.write(framed(START[0]))
        server.stdin.flush()
        server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE_SECONDS) == 1


def test_every_bad_request_gets_one_error():
    hover, run = {"method": "textDocument/hover"}, {"method": "workspace/executeCommand"}
    bad = [
        {"id": 10, **hover, "params": {"textDocument": "private"}},
        {"id": "eleven", **hover},
        {"id": 12, **hover, "params": None},
        {"id": 13, **run, "params": {"command": REWRITE, "arguments": []}},
        {"id": 14, "method": ["private"]},
        {"id": 15, "method": "unknown"},
        {"id": 16, **hover, "jsonrpc": "1.0"},
    ]
    done = serve(*START, *bad, SHUTDOWN, {"id": 17, **hover}, EXIT)
    answers = map(json.loads, re.split(rb"Content-Length: .*?\r\n\r\n", done.stdout, flags=re.DOTALL)[1:])
    errors = [(answer["id"], answer["error"]["code"]) for answer in answers if "error" in answer]
    invalid = [(request, -32602) for request in (10, "eleven", 12, 13)]
    assert errors == [*invalid, (14, -32600), (15, -32601), (16, -32600), (17, -32600)]
    assert (done.returncode, b"private" in done.stdout, b"showMessage" in done.stdout) == (0, False, False)


@pytest.mark.parametrize("options", [["--clientProcessId", str(2**30)], [f"--clientProcessId={2**40}"]])
def test_the_editor_may_name_its_process(options):
    assert serve(*START, SHUTDOWN, EXIT, options=["--stdio", *options]).returncode == 0


@pytest.mark.skipif(os.name == "nt", reason="there it ends only when its input does")
def test_it_ends_with_the_editor():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        command = [*COMMAND, f"--clientProcessId={editor.pid}"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=CONFIG.server_env) as server:
            server.stdin.write(framed(START[0]))
            server.stdin.flush()
            server.stdout.readline()
            editor.communicate(b"\n")
            assert server.wait(PATIENCE_SECONDS) == 1
