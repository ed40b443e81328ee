"""What the editor says that it can do."""

from typing import Any

from lsprotocol import types


def capability(client: types.ClientCapabilities, path: str) -> Any:
    """Return the client's capability at a dotted path, or `()`, which is false and empty, if it has none."""
    part: object = client
    for name in path.split("."):
        part = getattr(part, name, None) or ()
    return part
