"""The keys that Codex reads from a skill's `agents/openai.yaml`."""

from typing import Any

SWITCH = "allow_implicit_invocation"
ICONS = ("icon_small", "icon_large")
_PRODUCTS = ("codex", "chatgpt", "atlas")
SHAPE: dict[str, Any] = {
    "interface": dict.fromkeys(["display_name", "short_description", "default_prompt", "brand_color", *ICONS], str),
    "dependencies": {"tools": [dict.fromkeys(["type", "value", "description", "transport", "command", "url"], str)]},
    "policy": {SWITCH: bool, "products": [_PRODUCTS]},
}
"""A dict stands for a map with these keys, a list for a list of its one item, and a tuple for a choice of words."""
