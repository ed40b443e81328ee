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
    ".cursor/skills": "cursor", ".agent/skills": "philschmid-agent",
}
HOME_ROOTS = (
    "~/.claude/skills", "~/.agents/skills", "~/.codex/skills", "~/.gemini/skills", "~/.config/opencode/skills",
    "~/.opencode/skills", "~/.copilot/skills", "~/.pi/agent/skills", "~/.agent/skills", "~/.cursor/skills",
)
FRAMEWORK_ROOTS = (
    ".agents/skills", ".agent/skills", "~/.agent/skills",
)
OWN_FILE_NAMES = {"skill.md": "dotagents"}
NPM_PACKAGES = {
    "@agent-native/core": "agent-native", "@philschmid/agent": "philschmid-agent",
}
PYTHON_PACKAGES = {"agno": "agno"}
MARKER_FILES = {"agent-native.app-skill.json": "agent-native"}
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
