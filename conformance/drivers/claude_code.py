"""Prints Claude Code's `/` menu and the prompt that it sends to a loopback mock. Runs in a network namespace."""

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
requests: list[dict[str, object]] = []


class Mock(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_error(400)


def texts(value: object) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    return [text for item in value for text in texts(item)] if isinstance(value, list) else [str(value)]


with socket.socket() as control:  # A new namespace starts with its loopback down.
    fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
server = HTTPServer(("127.0.0.1", 0), Mock)
Thread(target=server.serve_forever, daemon=True).start()
variables = {
    "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}",
    "ANTHROPIC_API_KEY": "dummy",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
}
if "--default-budget" not in sys.argv:
    variables["SLASH_COMMAND_TOOL_CHAR_BUDGET"] = "9000000"
messages = [
    {"type": "control_request", "request_id": "1", "request": {"subtype": "initialize"}},
    {"type": "user", "message": {"role": "user", "content": "hi"}},
]
done = subprocess.run(
    ["claude", "-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"],
    input="".join(f"{json.dumps(message)}\n" for message in messages).encode(),
    env=os.environ | variables,
    stdout=subprocess.PIPE,
)
replies = map(json.loads, done.stdout.splitlines())
commands = next(reply for reply in replies if reply["type"] == "control_response")["response"]["response"]["commands"]
bundled = [command["name"] for command in commands if command.get("source") != "project"]
prompt = "\n".join(texts([request["messages"] for request in requests]))
print(json.dumps({"commands": commands, "bundled": bundled, "prompt": prompt}))
