"""A model of each runtime: where it looks for skills, and what it reads from one."""

from functools import cache
from importlib import import_module

from skilllint.runtimes.base import Runtime
from skilllint.runtimes.fields import KEYS, Key
from skilllint.runtimes.index import MAINSTREAM, NAMED_ONLY

__all__ = ["ALL", "IDS", "MAINSTREAM", "keys_of", "runtime"]

# In the order of all output. Each id has a module of its name, with `_` for `-`, that defines `RUNTIME`.
IDS = (
    *("claude-code", "codex", "gemini-cli", "opencode", "copilot", "pi", "skills-cli"),
    *("openclaw", "hermes", "cline", "qwen-code", "kimi-code", "mistral-vibe"),
    *("agno", "deepagents", "google-adk", "agent-native", "philschmid-agent", "dotagents", "skills-ref"),
    *("agentsroom", "cursor", "claude-upload", "openai-upload", "clawhub", "gh-skill"),
)
ALL = tuple(id for id in IDS if id not in NAMED_ONLY)
"""The targets that `all` stands for, and that `show` covers unless it is given others."""


@cache
def runtime(id: str) -> Runtime:
    """Return the model for one of `IDS`, importing it on first use. To ask about all of them, use `index`."""
    if id not in IDS:
        raise KeyError(id)
    model: Runtime = import_module(f"{__name__}.{id.replace('-', '_')}").RUNTIME
    return model


@cache
def keys_of(targets: tuple[str, ...]) -> dict[str, Key]:
    """Return what the common frontmatter keys mean, and those of these runtimes' own."""
    return KEYS | {name: key for target in targets for name, key in runtime(target).own_keys.items()}
