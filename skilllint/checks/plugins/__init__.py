"""Rules about what keeps the skills of a Claude Code or Codex plugin from being installed or loaded."""
