"""A model of each runtime: where it looks for skills, and what it reads from one."""

from functools import cache
from importlib import import_module

from skilllint.runtimes.base import Runtime

MAINSTREAM = ("claude-code", "codex", "gemini-cli", "opencode", "copilot", "pi", "skills-cli")
_FRAMEWORKS = ("agno", "agent-native", "philschmid-agent", "dotagents", "skills-ref")
_DOCUMENTED = ("agentsroom", "cursor", "claude-upload")
IDS = (*MAINSTREAM, *_FRAMEWORKS, *_DOCUMENTED)


@cache
def runtime(id: str) -> Runtime:
    """The model for one of `IDS`, imported on first use."""
    if id not in IDS:
        raise KeyError(id)
    model: Runtime = import_module(f"{__name__}.{id.replace('-', '_')}").RUNTIME
    return model
