"""The facts that discovery needs about all runtimes, so that a run imports only its targets' modules.

Written by `python -m docs.generate` from the fields of each `Runtime`. Do not edit.
"""

# fmt: off
MAINSTREAM = (
    "claude-code", "codex", "gemini-cli", "opencode", "copilot", "pi", "skills-cli",
)
NAMED_ONLY = (
    "openai-upload", "clawhub", "gh-skill",
)
INSTALLERS = ("skills-cli",)
OWN_ROOTS = {
    ".claude/skills": "claude-code", ".codex/skills": "codex", ".gemini/skills": "gemini-cli",
    ".github/skills": "copilot", ".opencode/skills": "opencode", ".opencode/skill": "opencode", ".pi/skills": "pi",
    ".cline/skills": "cline", ".clinerules/skills": "cline", ".cursor/skills": "cursor", ".hermes/skills": "hermes",
    ".kimi-code/skills": "kimi-code", ".openclaw/skills": "openclaw", ".qwen/skills": "qwen-code",
    ".vibe/skills": "mistral-vibe", ".agent/skills": "philschmid-agent",
}
HOME_ROOTS = (
    "~/.claude/skills", "~/.agents/skills", "~/.codex/skills", "~/.gemini/skills", "~/.config/opencode/skills",
    "~/.opencode/skills", "~/.copilot/skills", "~/.pi/agent/skills", "~/.openclaw/workspace/skills",
    "~/.openclaw/skills", "~/.hermes/skills", "~/.cline/skills", "~/.qwen/skills", "~/.kimi-code/skills",
    "~/.vibe/skills", "~/.agent/skills", "~/.cursor/skills",
)
FRAMEWORK_ROOTS = (
    ".agents/skills", ".agent/skills", "~/.agent/skills",
)
WORKSPACE_FOLDERS = {".openclaw/workspace": "openclaw"}
OWN_FILE_NAMES = {"skill.md": "dotagents"}
NPM_PACKAGES = {
    "@agent-native/core": "agent-native", "@philschmid/agent": "philschmid-agent",
}
PYTHON_PACKAGES = {
    "agno": "agno", "deepagents": "deepagents", "google-adk": "google-adk", "google_adk": "google-adk",
}
MARKER_FILES = {"agent-native.app-skill.json": "agent-native"}
METADATA_KEYS = {
    "openclaw": "openclaw", "clawdbot": "openclaw", "clawdis": "openclaw", "moltbot": "openclaw",
    "hermes": "hermes",
}
PLUGIN_FOLDERS = {".claude-plugin": "claude-code"}
PLUGIN_MARKERS = (
    ".codex-plugin", "gemini-extension.json", ".opencode", ".cursor-plugin",
)
PLUGINS = (
    ".claude-plugin/plugin.json", ".codex-plugin/plugin.json", ".github/plugin/plugin.json",
    ".cursor-plugin/plugin.json",
)
MARKETPLACES = (
    ".claude-plugin/marketplace.json", ".agents/plugins/marketplace.json", ".github/plugin/marketplace.json",
    ".cursor-plugin/marketplace.json",
)
OTHER_MANIFESTS = (
    ".claude/settings.json", ".mcp.json", "gemini-extension.json", "agent-native.app-skill.json",
    ".agents/mcp.json",
)
APP_SETTINGS = {"settings.json": "philschmid-agent"}
