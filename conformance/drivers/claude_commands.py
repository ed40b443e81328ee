"""Starts each named skill in one Claude Code process, and prints which were refused. Runs in a network namespace."""

import fcntl
import json
import os
import socket
import struct
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

SIOCSIFFLAGS, IFF_UP = 0x8914, 1


class Mock(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_error(400)


def say(prompt: str) -> str:
    """Return all that Claude Code prints in one turn."""
    assert claude.stdin
    assert claude.stdout
    print(json.dumps({"type": "user", "message": {"role": "user", "content": prompt}}), file=claude.stdin, flush=True)
    lines = []
    for line in claude.stdout:
        lines.append(line)
        if json.loads(line)["type"] == "result":
            return "".join(lines)
    sys.exit("Claude Code stopped early")


with socket.socket() as control:  # A new namespace starts with its loopback down.
    fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
server = HTTPServer(("127.0.0.1", 0), Mock)
Thread(target=server.serve_forever, daemon=True).start()
variables = {
    "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}",
    "ANTHROPIC_API_KEY": "dummy",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "SHELL": "/bin/bash",
}
streams = ["--input-format", "stream-json", "--output-format", "stream-json"]
with subprocess.Popen(
    ["claude", "-p", "--verbose", "--no-session-persistence", "--permission-mode", "default", *streams],
    env=os.environ | variables,
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    text=True,
) as claude:
    refused = []
    for number, name in enumerate(sys.argv[1:], 1):
        refused.append("permission check failed" in say(f"/{name}"))
        if number % 40 == 0:
            say("/clear")
print(json.dumps(refused))
